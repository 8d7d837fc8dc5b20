"""A real UDP relay on loopback that makes the path between clients and a server bad."""

import contextlib
import selectors
import socket
import threading
import time

from overtick.net.link import Conditions, Link

LOOPBACK = "127.0.0.1"


def rough_path():
    """A 150 ms round trip, with 10 ms of jitter and 5% loss each way."""
    return Conditions(delay_s=0.075, jitter_s=0.010, loss_ratio=0.05)


class Relay:
    """Use it in a `with`. Clients write to `port`; `datagrams` records both directions."""

    def __init__(self, server_port, conditions, seed=1):
        self.conditions = conditions
        self.datagrams = []
        self._server = (LOOPBACK, server_port)
        self._seed = seed
        self._selector = selectors.DefaultSelector()
        self._front = self._open(None)
        self.port = self._front.getsockname()[1]
        self._backs = {}
        self._links = {}
        self._moving = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._thread.join()
        for sock in [self._front, *self._backs.values()]:
            sock.close()
        self._selector.close()

    def change_source_ports(self):
        """As a router does when it forgets its mappings: the old ports go dead."""
        self._moving.set()

    def _open(self, client):
        sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        sock.bind((LOOPBACK, 0))
        sock.setblocking(False)
        self._selector.register(sock, selectors.EVENT_READ, client)
        return sock

    def _run(self):
        while not self._stopping.is_set():
            if self._moving.is_set():
                self._moving.clear()
                self._move()
            for key, _ in self._selector.select(0.001):
                with contextlib.suppress(OSError):
                    while True:
                        self._take(*key.fileobj.recvfrom(65536), key.data)
            self._deliver(time.monotonic())

    def _move(self):
        for client, old in self._backs.items():
            self._backs[client] = self._open(client)
            self._selector.unregister(old)
            old.close()

    def _take(self, datagram, sender, bound_for):
        self.datagrams.append(datagram)
        if bound_for is None and sender not in self._links:
            seed = self._seed + 2 * len(self._links)
            self._links[sender] = (Link(self.conditions, seed), Link(self.conditions, seed + 1))
            self._backs[sender] = self._open(sender)
        link = self._links[sender][0] if bound_for is None else self._links[bound_for][1]
        link.send(datagram, time.monotonic())

    def _deliver(self, now_s):
        for client, (up, down) in self._links.items():
            for datagram in up.due(now_s):
                self._backs[client].sendto(datagram, self._server)
            for datagram in down.due(now_s):
                self._front.sendto(datagram, client)
