"""Chat text: wraps and pages the server's answers, so that they fit what a client can show."""

import re
import textwrap
from collections.abc import Iterable

from overtick.errors import UserError
from overtick.text import CHAT_LENGTH_MAX, plain

REPLY_LENGTH_MAX = 15_000  # A chat message holds 16,000 characters.
PAGE_LENGTH_MAX = REPLY_LENGTH_MAX - 100  # The rest is for the footer.
CHAT_PAGE_LINES = 39
_FOOTER = re.compile(r"\nPage \d+ of \d+\. For the next: \w+ \d+\Z")


def chat_lines(text: str) -> list[str]:
    """Returns the text as printable lines. They are wrapped, because a client cuts a long line short."""
    lines = [plain(line, REPLY_LENGTH_MAX) for line in text[:REPLY_LENGTH_MAX].splitlines()]
    return [part for line in lines for part in textwrap.wrap(line, CHAT_LENGTH_MAX, break_on_hyphens=False)]


def packed(items: Iterable[str], separator: str, length_max: int) -> list[str]:
    """Joins the items into as few texts of at most that length as possible. No item is split."""
    texts: list[str] = []
    for item in items:
        if texts and len(texts[-1]) + len(separator) + len(item) <= length_max:
            texts[-1] += separator + item
        else:
            texts.append(item)
    return texts


def chat_pages(lines: list[str]) -> list[str]:
    lines = [part for line in lines for part in chat_lines(line)]
    return ["\n".join(lines[at : at + CHAT_PAGE_LINES]) for at in range(0, len(lines), CHAT_PAGE_LINES)]


def page_of(pages: list[str], number: str, command: str) -> str:
    """Returns one page. Every page but the last ends in a footer that says how to ask for the next."""
    if number not in map(str, range(1, len(pages) + 1)):
        raise UserError(f"There is no page '{number}'. The last is {len(pages)}.")
    footer = f"\nPage {number} of {len(pages)}. For the next: {command} {int(number) + 1}"
    return pages[int(number) - 1] + (footer if int(number) < len(pages) else "")


def without_footer(page: str) -> str:
    return _FOOTER.sub("", page)
