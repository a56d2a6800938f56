"""Builds lattjo: for pip, and as wheels for each platform."""
