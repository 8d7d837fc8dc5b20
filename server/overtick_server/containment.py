"""Fault isolation: a command, vote, reply or job that raises fails alone, and the match goes on."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


@contextmanager
def contained(what: str) -> Iterator[None]:
    """Logs an exception from its block, with the traceback, and carries on after the block."""
    try:
        yield
    except Exception:
        log.exception("%s failed", what)
