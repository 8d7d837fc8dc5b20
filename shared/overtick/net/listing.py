"""Server lists: what a server announces, what a list publishes, and the challenge that comes between.

docs/finding.md describes all three in prose.
"""

from collections.abc import Container
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from overtick.errors import UserError
from overtick.net import a2s

ANNOUNCE_PATH = "/announce"
SERVERS_PATH = "/servers"
ANNOUNCE_EVERY_S = 5.0
ANNOUNCEMENT_BYTES_MAX = 4096
LISTS_MAX = 8  # For one server, and for one player.
URL_LENGTH_MAX = 200
SERVERS_MAX = 10_000
PORT_MIN = 1024  # Lower ports belong to other services, perhaps a neighbour's behind the same router.
# The longest entry, with every text at its limit in four-byte characters, is under 1,500 bytes.
DOCUMENT_BYTES_MAX = SERVERS_MAX * 1500

# A challenge is this prefix, the announcement's token and a nonce. Its answer is a prefix and the nonce.
CHALLENGE = a2s.PREFIX + b"L"
ANSWER = a2s.PREFIX + b"l"
TOKEN_BYTES = 16
NONCE_BYTES = 16

Text = Annotated[str, Meta(max_length=a2s.TEXT_LENGTH_MAX)]
Count = Annotated[int, Meta(ge=0, le=255)]
Port = Annotated[int, Meta(ge=0, le=65535)]


class Description(Struct, kw_only=True):
    """What a server says about itself."""

    name: Text
    map: Text
    mode: Text
    players: Count  # Bots included.
    max_players: Count
    bots: Count = 0
    locked: bool = False
    version: Text = ""
    fingerprint: Annotated[str, Meta(pattern=r"\A([0-9a-f]{4}(-[0-9a-f]{4}){7})?\Z")] = ""


class Announcement(Description, kw_only=True):
    """It has ports but no host: a list knows a server only by where the announcement came from."""

    port: Port
    web_port: Port = 0  # The gateway's, if there is one.
    token: Annotated[str, Meta(pattern=rf"\A[0-9a-f]{{{TOKEN_BYTES * 2}}}\Z")]


class Verdict(Struct, omit_defaults=True):
    """A list's reply to an announcement: the address that it has listed, or why it has not."""

    address: str = ""
    error: str = ""


class ListedServer(Description, kw_only=True):
    address: Text
    web: Annotated[str, Meta(max_length=URL_LENGTH_MAX)] = ""  # The browser's link.


def answer_challenge(datagram: bytes, own_tokens: Container[bytes]) -> bytes | None:
    """Only the server that sent the announcement answers, so a neighbour at its address cannot list it."""
    token, nonce = datagram[len(CHALLENGE) : -NONCE_BYTES], datagram[-NONCE_BYTES:]
    return ANSWER + nonce if token in own_tokens else None


def parse_list_url(text: str) -> str:
    """Returns the URL to which the two paths are added. The URL of the document itself is accepted too."""
    written = text.strip()
    try:
        parts = urlsplit(written)
        is_plain = written.isascii() and written.isprintable() and not set(written) & set(" @?#")
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if is_plain and is_web and len(written) <= URL_LENGTH_MAX:
            path = parts.path.rstrip("/").removesuffix(SERVERS_PATH)
            return f"{parts.scheme}://{parts.netloc.lower()}{path}"
    except ValueError:
        pass
    raise UserError(
        f"{text[:80]!r} is not the URL of a list. Write it like https://list.example.org "
        f"or http://HOST:PORT, in at most {URL_LENGTH_MAX} characters."
    )
