"""Sharing the interpreter between threads. This module must never be compiled."""


def let_others_run() -> None:
    """Call it in long compiled loops: a thread that waits gets its turn only when interpreted code runs."""
