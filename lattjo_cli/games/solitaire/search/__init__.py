"""The methods of the solitaire solver."""
