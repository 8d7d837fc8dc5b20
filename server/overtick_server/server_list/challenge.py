"""The challenge: proves that a game port can be reached, and belongs to whoever announced it."""

import asyncio
import contextlib
import os
import socket

from overtick.net import listing
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address

TRIES = 3
ANSWER_WAIT_S = 0.7


async def is_answered(address: Address, token: bytes) -> bool:
    """Each challenge comes from a new port, so it cannot use a hole that an earlier one left in a router."""
    loop, nonce = asyncio.get_running_loop(), os.urandom(listing.NONCE_BYTES)
    family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
    with contextlib.suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as sock:
        sock.setblocking(False)
        sock.connect(address)
        for _ in range(TRIES):
            sock.send(listing.CHALLENGE + token + nonce)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(ANSWER_WAIT_S):
                    return await loop.sock_recv(sock, DATAGRAM_BYTES_MAX) == listing.ANSWER + nonce
    return False
