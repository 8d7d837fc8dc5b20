"""Releasing the GIL from compiled code. This module must never be compiled."""


def let_others_run() -> None:
    """Call this in long compiled loops: Python switches threads only while interpreted code runs."""
