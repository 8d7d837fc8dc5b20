"""Recordings of matches: their file format, and reading it. docs/replays.md describes the format."""
