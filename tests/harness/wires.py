"""A Listener and Dialers joined by seeded links, on a stepped clock, with no game on top."""

import random

from overtick.net.dialer import Dialer
from overtick.net.events import Closed, ConnectRequest
from overtick.net.identity import Identity
from overtick.net.link import Conditions, SimulatedLink
from overtick.net.listener import Listener

STEP_S = 1 / 128


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


class Caller:
    def __init__(self, wires, address, hello, known_key):
        self.address = address
        self.identity = Identity.generate(wires.entropy)
        self.dialer = Dialer(self.identity, hello, known_key, wires.now_s, wires.entropy)
        self.events = []
        self.payload = b""  # Sent on every step, if any.


class Wires:
    def __init__(self, seed=1, now_s=0.0, **conditions):
        self.entropy = random.Random(seed).randbytes
        self.identity = Identity.generate(self.entropy)
        self.listener = Listener(self.identity, self.entropy)
        self.conditions = Conditions(**conditions)
        self.up, self.down = SimulatedLink(self.conditions, seed), SimulatedLink(self.conditions, seed + 1)
        self.now_s = now_s
        self.callers, self.connections, self.events = [], [], []
        self.sent_up, self.sent_down = [], []
        self.payload = b""
        self.refusal = None

    def dial(self, hello=b"hello", known_key=None, host="192.0.2.1"):
        self.callers.append(Caller(self, (host, 4000 + len(self.callers)), hello, known_key))
        return self.callers[-1]

    def connect(self):
        """A caller that is in, and the server's connection to it."""
        caller = self.dial()
        self.until(lambda: caller.dialer.connection)
        return caller, self.connections[-1]

    def run(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            self.step()

    def until(self, condition, limit_s=30):
        start_s = self.now_s
        while not condition():
            assert self.now_s - start_s < limit_s, "it never happened"
            self.step()
        return self.now_s - start_s

    def step(self):
        self.now_s += STEP_S
        for caller in self.callers:
            self._step_caller(caller)
        for datagram, address in self.up.due(self.now_s):
            self.inject(datagram, address)
        self._handle(self.listener.update(self.now_s))
        datagrams = self.listener.outgoing()
        for connection in self.connections:
            datagrams += [(d, connection.address) for d in self._datagrams(connection, self.payload)]
        for item in datagrams:
            self.sent_down.append(item)
            self.down.send(item, self.now_s)
        for datagram, address in self.down.due(self.now_s):
            for caller in self.callers:
                if caller.address == address:
                    caller.events += caller.dialer.receive(datagram, self.now_s)

    def inject(self, datagram, address):
        self._handle(self.listener.receive(datagram, address, self.now_s))

    def _step_caller(self, caller):
        caller.events += caller.dialer.update(self.now_s)
        datagrams = caller.dialer.outgoing()
        if caller.dialer.connection and not of_kind(caller.events[-1:], Closed):
            datagrams += self._datagrams(caller.dialer.connection, caller.payload)
        for datagram in datagrams:
            self.sent_up.append((datagram, caller.address))
            self.up.send((datagram, caller.address), self.now_s)

    def _datagrams(self, connection, payload):
        return ([connection.seal(payload, self.now_s)] if payload else []) + connection.flush(self.now_s)

    def _handle(self, events):
        self.events += events
        for event in events:
            if isinstance(event, ConnectRequest) and self.refusal:
                self.listener.close(event.connection, *self.refusal)
            elif isinstance(event, ConnectRequest):
                self.connections.append(event.connection)
            elif isinstance(event, Closed):
                self.connections.remove(event.connection)
