"""The expedition worlds, one module each."""
