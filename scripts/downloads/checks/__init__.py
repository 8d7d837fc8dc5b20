"""Tries the archives in dist as a player would."""
