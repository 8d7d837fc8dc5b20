"""The bare-socket floor: a Python loop that only takes and sends one datagram per client per tick.

`floor.py N` is the server, and prints its port. `floor.py N PORT` is its N clients.
"""

import asyncio
import contextlib
import socket
import sys
import time

DT = 1 / 128
SNAPSHOT = bytes(480)
COMMANDS = bytes(60)


def open_socket() -> socket.socket:
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    sock.bind(("127.0.0.1", 0))
    sock.setblocking(False)
    return sock


def drain(sock: socket.socket, senders: set[tuple[str, int]]) -> None:
    with contextlib.suppress(BlockingIOError):
        while True:
            senders.add(sock.recvfrom(1500)[1])


async def run(count: int, server_port: int | None) -> None:
    sockets = [open_socket() for _ in range(count if server_port else 1)]
    peers = {("127.0.0.1", server_port)} if server_port else set()
    print(sockets[0].getsockname()[1], flush=True)
    deadline_s = time.perf_counter()
    while True:
        deadline_s += DT
        await asyncio.sleep(deadline_s - time.perf_counter())
        for sock in sockets:
            drain(sock, peers)
            for peer in peers:
                sock.sendto(COMMANDS if server_port else SNAPSHOT, peer)


if __name__ == "__main__":
    asyncio.run(run(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None))
