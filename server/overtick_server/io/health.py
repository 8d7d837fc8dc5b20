"""The health check: a query to the game port, which only a loop that runs or sleeps can answer."""

import socket

from overtick.errors import UserError
from overtick.net import a2s
from overtick.net.address import format_address
from overtick.net.wire import DATAGRAM_BYTES_MAX

TRIES = 2
WAIT_S = 1.5
LOOPBACK_OF = {"": ["127.0.0.1", "::1"], "0.0.0.0": ["127.0.0.1"], "::": ["::1"]}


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
    except OSError:
        return False
