"""Scripts that make parts of lattjo. They are not installed."""
