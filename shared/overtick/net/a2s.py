"""Valve's server queries (A2S): the bytes of the info, player and rules exchanges."""

import struct
from dataclasses import dataclass

from overtick.net.wire import DATAGRAM_BYTES_MAX
from overtick.text import plain

PREFIX = b"\xff\xff\xff\xff"
INFO_REQUEST = PREFIX + b"TSource Engine Query\0"
PLAYERS_REQUEST = PREFIX + b"U"
RULES_REQUEST = PREFIX + b"V"
CHALLENGE_REPLY = PREFIX + b"A"
INFO_REPLY = PREFIX + b"I\x11"
PLAYERS_REPLY = PREFIX + b"D"
RULES_REPLY = PREFIX + b"E"
CHALLENGE_BYTES = 4
FOLDER = "overtick"
TEXT_LENGTH_MAX = 64
PLAYERS_LISTED_MAX = 64

# Steam's id, players, slots, bots, server type, system, password, anti-cheat
_COUNTS = struct.Struct("<hBBBcc??")
_PLAYER_TAIL = struct.Struct("<if")
_HAS_KEYWORDS = b"\x20"


@dataclass(frozen=True)
class InfoReply:
    name: str
    map: str
    mode: str
    players: int  # Bots included.
    max_players: int
    bots: int
    locked: bool
    version: str


@dataclass(frozen=True)
class PlayerEntry:
    name: str
    score: int
    connected_s: float


def encode_info(info: InfoReply, system: bytes) -> bytes:
    texts = b"".join(map(_text, (info.name, info.map, FOLDER, "Overtick")))
    counts = _COUNTS.pack(0, info.players, info.max_players, info.bots, b"d", system, info.locked, False)
    return INFO_REPLY + texts + counts + _text(info.version) + _HAS_KEYWORDS + _text(info.mode)


def decode_info(datagram: bytes) -> InfoReply | None:
    """Decodes an info reply. Returns None unless it is from an Overtick server."""
    try:
        name, level, folder, _, rest = datagram.removeprefix(INFO_REPLY).split(b"\0", 4)
        _, players, max_players, bots, _, _, locked, _ = _COUNTS.unpack_from(rest)
        version, keywords, _ = rest[_COUNTS.size :].split(b"\0")
    except (ValueError, struct.error):
        return None
    if not datagram.startswith(INFO_REPLY) or folder != FOLDER.encode():
        return None
    mode = _read(keywords.removeprefix(_HAS_KEYWORDS))
    return InfoReply(_read(name), _read(level), mode, players, max_players, bots, locked, _read(version))


def encode_players(players: list[PlayerEntry]) -> bytes:
    """Encodes the players in one datagram: it lists only the best, and cuts the longest names to fit."""
    players = sorted(players, key=lambda player: -player.score)[:PLAYERS_LISTED_MAX]
    head = PLAYERS_REPLY + bytes([len(players)])
    room = DATAGRAM_BYTES_MAX - len(head) - len(players) * (2 + _PLAYER_TAIL.size)
    lengths = [len(player.name.encode()) for player in players]
    limit = max(lengths, default=0)
    while sum(min(length, limit) for length in lengths) > room:
        limit -= 1
    return head + b"".join(
        bytes([index]) + _text(player.name, limit) + _PLAYER_TAIL.pack(player.score, player.connected_s)
        for index, player in enumerate(players)
    )


def encode_rules(rules: dict[str, str]) -> bytes:
    pairs = b"".join(_text(key) + _text(value) for key, value in rules.items())
    return RULES_REPLY + struct.pack("<h", len(rules)) + pairs


def _text(text: str, bytes_max: int = 128) -> bytes:
    return text.encode()[:bytes_max].decode(errors="ignore").encode() + b"\0"


def _read(text: bytes) -> str:
    return plain(text.decode(errors="replace"), TEXT_LENGTH_MAX)
