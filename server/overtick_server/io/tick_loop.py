"""Tick loop: runs the server 128 times a second on absolute deadlines, and sleeps while it is empty."""

import asyncio
import contextlib
import gc
import os
import time
from functools import partial

from overtick.net.wire import Address, Datagrams
from overtick.sim.units import DT
from overtick_server.containment import contained
from overtick_server.io.gateway_link import ServerEnd
from overtick_server.io.metrics import Metrics
from overtick_server.io.queries import QueryResponder
from overtick_server.io.udp_port import UdpPort, take_queries
from overtick_server.server import Server

# A shorter delay is caught up, so that the tick rate holds on a busy machine. A longer one is skipped.
CATCH_UP_S_MAX = 0.25
SLEEP_S_MAX = 1.0
COLLECT_EVERY_S = 2.0


class TickLoop:
    def __init__(self, server: Server, port: UdpPort, gateway: ServerEnd | None = None) -> None:
        self._server = server
        self._port = port
        self._gateway = gateway
        self._rejected = server.host.listener.rejected
        self.queries = QueryResponder(server.status, os.urandom(32))
        self._woken = asyncio.Event()
        self._instance: object = None
        self._collect_due_s = 0.0
        self.metrics = Metrics(server, [port, gateway] if gateway else [port])
        server.on_simulated = partial(self.metrics.stopwatch.lap, "simulate")

    async def run(self) -> None:
        """Runs until it is cancelled, and then tells the players that the server is shutting down."""
        gc.disable()
        try:
            while True:
                self._step()
                self._collect_garbage(time.perf_counter())
                await (self._sleep() if self._server.is_asleep else self._tick_while_awake())
        finally:
            self._send(self._server.shut_down())

    def wake(self) -> None:
        self._woken.set()

    async def _tick_while_awake(self) -> None:
        """Ticks are timer callbacks: a sleeping coroutine would cost a second turn of the event loop each."""
        loop = asyncio.get_running_loop()
        ended: asyncio.Future[None] = loop.create_future()

        def tick(deadline_s: float) -> None:
            if ended.done():  # Cancelled in this same turn of the event loop, with the timer already due.
                return
            try:
                began_s = time.perf_counter()
                self._step(began_s - deadline_s)
                now_s = time.perf_counter()
                self.metrics.stopwatch.record_tick(began_s - deadline_s, now_s - began_s)
                self._collect_garbage(now_s)
                if self._server.is_asleep:
                    ended.set_result(None)
                else:
                    deadline_s = (now_s if now_s - deadline_s > CATCH_UP_S_MAX else deadline_s) + DT
                    self._timer = loop.call_later(deadline_s - time.perf_counter(), tick, deadline_s)
            except Exception as error:
                ended.set_exception(error)

        self._timer = loop.call_later(DT, tick, time.perf_counter() + DT)
        try:
            await ended
        finally:
            self._timer.cancel()

    async def _sleep(self) -> None:
        loop = asyncio.get_running_loop()
        sockets = self._port.sockets + ([self._gateway.socket] if self._gateway else [])
        for sock in sockets:
            loop.add_reader(sock, self.wake)
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(SLEEP_S_MAX):
                    await self._woken.wait()
        finally:
            self._woken.clear()
            for sock in sockets:
                loop.remove_reader(sock)

    def _step(self, late_s: float = 0.0) -> None:
        server, watch = self._server, self.metrics.stopwatch
        now_s = watch.start()
        arrived = self._port.drain()
        if self._gateway:
            arrived += self._gateway.drain()
        watch.lap("receive_socket")
        for datagram, address in take_queries(arrived):
            with contained("a query"):
                self._answer_query(datagram, address, now_s)
        server.receive(arrived, now_s)
        watch.lap("receive")
        datagrams = server.tick(now_s, late_s)
        watch.lap("snapshots")
        self._send(datagrams)
        watch.lap("send_socket")

    def _collect_garbage(self, now_s: float) -> None:
        """Collects garbage between ticks. What survives is frozen, which keeps the next collection short.

        A full collection runs only at the start of a match, while the players are still loading it.
        """
        if self._server.host.instance is not self._instance:
            self._instance, self._collect_due_s = self._server.host.instance, now_s
            gc.unfreeze()
        if now_s >= self._collect_due_s:
            self._collect_due_s = now_s + COLLECT_EVERY_S
            gc.collect()
            gc.freeze()

    def _answer_query(self, datagram: bytes, address: Address, now_s: float) -> None:
        answer = self.queries.answer(datagram, address, now_s)
        if isinstance(answer, bytes):
            self._send([(answer, address)])
        else:
            self._rejected[answer] += 1

    def _send(self, datagrams: Datagrams) -> None:
        self._port.send(datagrams)
        if self._gateway:
            self._gateway.send(datagrams)
