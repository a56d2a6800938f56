"""The players that are no people."""
