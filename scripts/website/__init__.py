"""Builds the browser's client, a static site, into dist/web."""
