"""Players that a simulation can seat."""
