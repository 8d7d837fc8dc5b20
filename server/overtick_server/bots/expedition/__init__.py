"""Bots that play an expedition, alone or as a person's company."""
