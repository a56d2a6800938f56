"""What can be learnt from records and positions: counts, tallies and statistics."""
