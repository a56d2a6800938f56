"""Environments and data for machine learning. They need the extra `learn`."""
