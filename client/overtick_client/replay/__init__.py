"""Watching a recording. It gives the same read-only match as live play does."""
