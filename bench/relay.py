"""A real UDP relay on loopback that makes the path between clients and a server bad."""

import contextlib
import selectors
import socket
import threading
import time
from collections.abc import Callable
from typing import Self

from overtick.net.link import Conditions, SimulatedLink
from overtick.net.wire import Address

LOOPBACK = "127.0.0.1"
ROUGH = Conditions(delay_s=0.075, jitter_s=0.010, loss_ratio=0.05)
FAR = Conditions(delay_s=0.125, jitter_s=0.020, loss_ratio=0.10)


class _Path:
    def __init__(self, back: socket.socket, conditions: Conditions, seed: int) -> None:
        self.back = back
        self.up: SimulatedLink[bytes] = SimulatedLink(conditions, seed)
        self.down: SimulatedLink[bytes] = SimulatedLink(conditions, seed + 1)


class Relay:
    """Use it in a `with`. Clients write to `port`, and `watch` sees each datagram of both directions."""

    def __init__(
        self, server_port: int, conditions: Conditions, watch: Callable[[bytes], object] = len
    ) -> None:
        self._conditions = conditions
        self._watch = watch
        self._server = (LOOPBACK, server_port)
        self._selector = selectors.DefaultSelector()
        self._front = self._open(None)
        self.port: int = self._front.getsockname()[1]
        self._paths: dict[Address, _Path] = {}
        self._moving = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        for sock in [self._front, *(path.back for path in self._paths.values())]:
            sock.close()
        self._selector.close()

    def change_source_ports(self) -> None:
        """As a router does when it forgets its mappings: the old ports go dead."""
        self._moving.set()

    def _open(self, client: Address | None) -> socket.socket:
        sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        sock.bind((LOOPBACK, 0))
        sock.setblocking(False)
        self._selector.register(sock, selectors.EVENT_READ, client)
        return sock

    def _run(self) -> None:
        while not self._stopping.is_set():
            if self._moving.is_set():
                self._moving.clear()
                self._move()
            for key, _ in self._selector.select(0.001):
                self._drain(key.data)
            self._deliver(time.monotonic())

    def _move(self) -> None:
        for client, path in self._paths.items():
            old, path.back = path.back, self._open(client)
            self._selector.unregister(old)
            old.close()

    def _drain(self, bound_for: Address | None) -> None:
        with contextlib.suppress(OSError):
            while True:
                datagram, sender = (self._paths[bound_for].back if bound_for else self._front).recvfrom(65536)
                self._watch(datagram)
                if bound_for is None and sender not in self._paths:
                    self._paths[sender] = _Path(self._open(sender), self._conditions, 2 * len(self._paths))
                link = self._paths[bound_for].down if bound_for else self._paths[sender].up
                link.send(datagram, time.monotonic())

    def _deliver(self, now_s: float) -> None:
        for client, path in self._paths.items():
            for datagram in path.up.due(now_s):
                path.back.sendto(datagram, self._server)
            for datagram in path.down.due(now_s):
                self._front.sendto(datagram, client)
