"""Plays many games: in chunks, on threads, processes or a cluster, and resumably."""
