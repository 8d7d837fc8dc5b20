"""Names and chat, made safe to show in a HUD, a terminal or a log."""

import unicodedata

NAME_LENGTH_MAX = 20
CHAT_LENGTH_MAX = 160


def plain(text: str, length_max: int) -> str:
    """One printable line: control and direction characters go, spaces are folded, and the rest is cut."""
    folded = " ".join(unicodedata.normalize("NFC", text[: length_max * 4]).split())
    return "".join(filter(str.isprintable, folded))[:length_max].strip()


def cut_to_bytes(text: str, bytes_max: int) -> str:
    """At most that many bytes of UTF-8. An ellipsis marks a cut."""
    data = text.encode(errors="replace")
    return data.decode() if len(data) <= bytes_max else data[: bytes_max - 3].decode(errors="ignore") + "…"
