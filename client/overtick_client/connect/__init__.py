"""Connecting: from the choice of a match to a session, by way of a lookup or a local server."""
