"""The dice race to the pole."""
