"""Draws positions and lays out results: text, SVG, HTML and plots."""
