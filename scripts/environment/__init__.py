"""The project's own environment, .venv, behind scripts/play and scripts/test. It needs nothing but Python."""
