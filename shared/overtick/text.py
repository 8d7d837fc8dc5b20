"""Text sanitising: makes names and chat safe to show in a HUD, a terminal or a log."""

import unicodedata

NAME_LENGTH_MAX = 20
CHAT_LENGTH_MAX = 160


def plain(text: str, length_max: int) -> str:
    """Returns one printable line.

    Control and text-direction characters are removed, white space is collapsed, and the result is cut to
    `length_max` characters.
    """
    folded = " ".join(unicodedata.normalize("NFC", text[: length_max * 4]).split())
    return "".join(filter(str.isprintable, folded))[:length_max].strip()


def cut_to_bytes(text: str, bytes_max: int) -> str:
    """Cuts a text to at most `bytes_max` bytes of UTF-8, and marks a cut with an ellipsis."""
    data = text.encode(errors="replace")
    return data.decode() if len(data) <= bytes_max else data[: bytes_max - 3].decode(errors="ignore") + "…"
