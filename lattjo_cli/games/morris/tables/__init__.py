"""The solved game: a table for each count of pieces, built once and kept on disk."""
