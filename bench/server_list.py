"""The server list's benchmark: the real `overtick-list`, under thousands of servers and some readers.

Each server has a loopback address of its own, and answers its challenges. This needs Linux.
"""

import argparse
import asyncio
import contextlib
import gc
import gzip
import os
import random
import re
import resource
import subprocess
import sys
import time

import msgspec
import psutil

from findings import report
from overtick.net import listing
from overtick.net.wire import Address
from overtick_server.server_list.registry import CHALLENGE_EVERY_S
from processes import running

GAME_PORT = 28128


class Responder(asyncio.DatagramProtocol):
    transport: asyncio.DatagramTransport

    def __init__(self) -> None:
        self.token = os.urandom(listing.TOKEN_BYTES)

    def datagram_received(self, datagram: bytes, sender: Address) -> None:
        if answer := listing.answer_challenge(datagram, [self.token]):
            self.transport.sendto(answer, sender)


class Load:
    def __init__(self, port: int, keeps_alive: bool) -> None:
        self.accepted = self.refused = self.reads = 0
        self.document = b""
        self._port, self._keeps_alive = port, keeps_alive

    async def announce(self, host: str) -> None:
        """The count of players changes every time, so the list can reuse nothing."""
        loop, stream = asyncio.get_running_loop(), None
        transport, responder = await loop.create_datagram_endpoint(Responder, (host, GAME_PORT))
        responder.transport = transport
        announcement = listing.Announcement(
            name=f"The arena at {host}, open to all",
            map="foundry",
            mode="dm",
            players=0,
            max_players=16,
            version="0.1.0 (compiled)",
            fingerprint=os.urandom(16).hex("-", 2),
            port=GAME_PORT,
            web_port=28180,
            token=responder.token.hex(),
        )
        due_s = loop.time() + random.random() * listing.ANNOUNCE_EVERY_S
        while True:
            await asyncio.sleep(due_s - loop.time())
            due_s += listing.ANNOUNCE_EVERY_S
            announcement.players = (announcement.players + 1) % 16
            stream = stream or await self._connect(host)
            reply = await _request(stream, "POST /announce", msgspec.json.encode(announcement))
            self.accepted += b"address" in reply
            self.refused += b"error" in reply
            if not self._keeps_alive:
                stream[1].close()
                stream = None

    async def read(self, host: str) -> None:
        stream, due_s = await self._connect(host), time.monotonic() + random.random()
        while True:
            await asyncio.sleep(due_s - time.monotonic())
            due_s += 1
            self.document = await _request(stream, "GET /servers", b"")
            self.reads += 1

    async def _connect(self, host: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", self._port, local_addr=(host, 0))


async def _request(
    stream: tuple[asyncio.StreamReader, asyncio.StreamWriter], line: str, body: bytes
) -> bytes:
    reader, writer = stream
    headers = f"Host: list\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}"
    writer.write(f"{line} HTTP/1.1\r\n{headers}\r\n\r\n".encode() + body)
    length = re.search(rb"Content-Length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
    assert length is not None
    return await reader.readexactly(int(length[1]))


async def measure(process: psutil.Process, load: Load, servers: int, readers: int, seconds: float) -> None:
    jobs = [load.announce(f"127.1.{number // 250}.{number % 250 + 1}") for number in range(servers)]
    jobs += [load.read(f"127.2.0.{number + 1}") for number in range(max(readers, 1))]
    everyone = asyncio.gather(*jobs)
    await asyncio.sleep(3 * listing.ANNOUNCE_EVERY_S)
    load.accepted = load.reads = 0
    cpu_s, start_s = sum(process.cpu_times()[:2]), time.monotonic()
    await asyncio.wait([everyone], timeout=seconds)
    share = (sum(process.cpu_times()[:2]) - cpu_s) / (elapsed_s := time.monotonic() - start_s)
    rate, wanted = load.accepted / elapsed_s, servers / listing.ANNOUNCE_EVERY_S
    document = gzip.decompress(load.document)
    listed, sizes = len(msgspec.json.decode(document)), (len(document) / 1e6, len(load.document) / 1e6)
    report(
        [
            ("servers listed", f"{listed}, and {load.refused} refusals", f"{servers}", listed == servers),
            ("announcements a second", f"{rate:.0f}", f"{wanted:.0f}", rate > 0.98 * wanted),
            ("reads a second", f"{load.reads / elapsed_s:.1f}", "", True),
            ("the document", "{:.2f} MB, {:.2f} MB in gzip".format(*sizes), "", True),
            ("memory", f"{process.memory_info().rss / 1e6:.0f} MB", "", True),
            ("share of a core", f"{share:.1%}", "under 50%", share < 0.5),
        ]
    )
    everyone.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await everyone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=5000)
    parser.add_argument("--readers", type=int, default=20, help="each reads the document once a second")
    seconds_help = "the default takes in one more challenge of every server"
    parser.add_argument("--seconds", type=float, default=CHALLENGE_EVERY_S + 5, help=seconds_help)
    parser.add_argument("--reconnect", action="store_true", help="a new connection for each announcement")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # In this process alone, whose pauses would bunch the announcements.
    command = (sys.executable, "-m", "overtick_server.server_list", "--http", "127.0.0.1:0")
    # Linux shares the processor out by session, so on a busy machine the list needs its own.
    with running(*command, stderr=subprocess.PIPE, start_new_session=True) as service:
        assert service.stderr is not None
        port = next(int(found[1]) for line in service.stderr if (found := re.search(r":(\d+)/", line)))
        load = Load(port, keeps_alive=not options.reconnect)
        asyncio.run(
            measure(psutil.Process(service.pid), load, options.servers, options.readers, options.seconds)
        )


if __name__ == "__main__":
    main()
