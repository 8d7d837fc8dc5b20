"""Builds and checks the downloads: archives that hold the compiled game and the Python that runs it."""
