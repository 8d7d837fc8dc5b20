"""Health check: sends a query to the game port, which a server with a hung tick loop cannot answer."""

import contextlib
import socket
from pathlib import Path

import msgspec

from overtick.errors import UserError
from overtick.files.home import cache_dir
from overtick.files.stored import read_stored, write_stored
from overtick.net import a2s
from overtick.net.address import format_address
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address

TRIES = 2
WAIT_S = 1.5
LOOPBACK_OF = {"": ["127.0.0.1", "::1"], "0.0.0.0": ["127.0.0.1"], "::": ["::1"]}


class _Listening(msgspec.Struct):
    bind: str
    port: int
    version: int = 1


def save_address(bind: str, port: int) -> None:
    """Saves the address for health checks, which see no flags and may find the settings since edited."""
    with contextlib.suppress(UserError):
        write_stored(_address_path(), _Listening(bind, port))


def saved_address() -> Address | None:
    """Returns the address of the server that last started with this OVERTICK_HOME."""
    saved = read_stored(_address_path(), _Listening, 1)
    return (saved.bind, saved.port) if saved else None


def _address_path() -> Path:
    return cache_dir() / "listening.json"


def check_health(bind: str, port: int) -> None:
    """Raises UserError unless the server answers."""
    hosts = LOOPBACK_OF.get(bind, [bind])
    if not any(_answers(host, port) for host in hosts * TRIES):
        raise UserError(f"No answer from the server at {format_address((hosts[0], port))}.")


def _answers(host: str, port: int) -> bool:
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)[0]
        with socket.socket(family, kind) as sock:
            sock.settimeout(WAIT_S)
            sock.connect(address)
            sock.send(a2s.INFO_REQUEST)
            return sock.recv(DATAGRAM_BYTES_MAX).startswith(a2s.CHALLENGE_REPLY)
    except (OSError, UnicodeError):
        return False
