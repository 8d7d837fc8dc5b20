"""Vectors, convex brushes and box traces."""
