"""Doors, lifts, trains, buttons and triggers."""
