"""The tick loop: 128 times a second on absolute deadlines, and asleep while no one is connected."""

import asyncio
import contextlib
import gc
import os
import time

from overtick.net import a2s
from overtick.net.wire import Address
from overtick.sim.units import DT
from overtick_server.io.metrics import Metrics
from overtick_server.io.port import Port
from overtick_server.io.queries import Queries
from overtick_server.steward import Steward

# Less than this is made up, so that the rate holds on a busy machine. More is a freeze, and is dropped.
CATCH_UP_S_MAX = 0.25
DOZE_S = 1.0


class Loop:
    def __init__(self, steward: Steward, port: Port) -> None:
        self._steward = steward
        self._port = port
        self._rejected = steward.host.listener.rejected
        self._queries = Queries(steward.status, os.urandom(32))
        self._woken = asyncio.Event()
        self._arena: object = None
        self.metrics = Metrics(steward.status, port, self._rejected)
        steward.on_simulated = lambda: self.metrics.stopwatch.lap("simulate")

    async def run(self) -> None:
        """Until cancelled; then it tells the players."""
        try:
            while True:
                self._step()
                await (self._sleep() if self._steward.is_asleep else self._play())
        finally:
            self._send(self._steward.shut_down())

    def wake(self) -> None:
        self._woken.set()

    async def _play(self) -> None:
        deadline_s = time.perf_counter()
        while not self._steward.is_asleep:
            deadline_s += DT
            await asyncio.sleep(deadline_s - time.perf_counter())
            began_s = time.perf_counter()
            self._step()
            ended_s = time.perf_counter()
            self.metrics.note_tick(began_s - deadline_s, ended_s - began_s)
            if ended_s - deadline_s > CATCH_UP_S_MAX:
                deadline_s = ended_s

    async def _sleep(self) -> None:
        loop = asyncio.get_running_loop()
        for sock in self._port.sockets:
            loop.add_reader(sock, self.wake)
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(DOZE_S):
                    await self._woken.wait()
        finally:
            self._woken.clear()
            for sock in self._port.sockets:
                loop.remove_reader(sock)

    def _step(self) -> None:
        steward, watch = self._steward, self.metrics.stopwatch
        now_s = watch.start()
        arrived = self._port.drain()
        watch.lap("receive_socket")
        for datagram, address in arrived:
            if datagram.startswith(a2s.PREFIX):
                self._answer_query(datagram, address, now_s)
            else:
                steward.receive(datagram, address, now_s)
        watch.lap("receive")
        datagrams = steward.tick(now_s)
        watch.lap("snapshots")
        self._send(datagrams)
        watch.lap("send_socket")
        if steward.host.arena is not self._arena:
            self._arena = steward.host.arena
            _collect_garbage()

    def _answer_query(self, datagram: bytes, address: Address, now_s: float) -> None:
        answer = self._queries.answer(datagram, address, now_s)
        if isinstance(answer, bytes):
            self._port.send(answer, address)
        else:
            self._rejected[answer] += 1

    def _send(self, datagrams: list[tuple[bytes, Address]]) -> None:
        send = self._port.send
        for datagram, address in datagrams:
            send(datagram, address)


def _collect_garbage() -> None:
    """While players load a new map. What survives is frozen, which keeps later collections short."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
