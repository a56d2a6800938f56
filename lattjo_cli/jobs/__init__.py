"""Each command as a frozen spec and a function that returns data."""
