"""The models of everything but the level, built by code from a small kit of bevelled shapes."""
