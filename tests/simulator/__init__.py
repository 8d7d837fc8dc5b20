"""Deterministic simulation testing: one seed drives a whole server and its clients, in memory."""
