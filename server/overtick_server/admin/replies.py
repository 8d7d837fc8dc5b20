"""Fitting the server's answers to what a client shows."""

import textwrap

from overtick.text import CHAT_LENGTH_MAX, plain

REPLY_LENGTH_MAX = 15_000  # A chat message holds 16,000 characters.


def chat_lines(text: str) -> list[str]:
    """Printable lines. A client cuts a long one, so they are wrapped."""
    lines = [plain(line, REPLY_LENGTH_MAX) for line in text[:REPLY_LENGTH_MAX].splitlines()]
    return [part for line in lines for part in textwrap.wrap(line, CHAT_LENGTH_MAX, break_on_hyphens=False)]
