"""The text notation: splitting a stream into records, refereeing them, and writing them."""
