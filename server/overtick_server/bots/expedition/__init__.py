"""Bots that play an expedition, alone or as companions of a person."""
