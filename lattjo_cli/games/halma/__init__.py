"""Star Halma."""
