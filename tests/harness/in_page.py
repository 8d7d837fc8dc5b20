"""Test code that runs inside the page, on its real `Game`. `Tab.import_test_code` puts it there."""

import time
from dataclasses import replace
from types import SimpleNamespace

from harness.explorers import Autopilot
from harness.maps import level_of, room, spawn
from harness.stepper import Stepper
from overtick.files.map_store import DiskMapStore
from overtick.net.link import Conditions, SimulatedLink
from overtick.sim.units import DT
from overtick_client.connect.targets import Join
from overtick_client.phases.phase import PhaseName


class SteppedHost:
    """Joins the game to a host in memory, which keeps up with the page's clock. It is its own socket."""

    frozen = True
    address = ("127.0.0.1", 40000)

    def __init__(self, game):
        level = level_of(room((-512, -2048, 0), (4096, 2048, 512)), spawn(0, 0))
        DiskMapStore().keep(level.name, level.source)
        self._match = Stepper(level)
        self._match.now_s = time.monotonic()
        self.conditions = Conditions()
        self.up, self.down = SimulatedLink(self.conditions), SimulatedLink(self.conditions)
        self._match.clients.append(self)
        found = SimpleNamespace(addresses=[self.address], failure="", stop=lambda: None)
        network = game.network
        network._platform = replace(network._platform, look_up=lambda _: found, open_socket=lambda _: self)
        network.connect(Join("arena.example"))
        game._change_phase(PhaseName.CONNECTING)

    def send(self, datagram):
        self.up.send((datagram, self.address), time.monotonic())

    def receive(self):
        while self._match.now_s + DT <= time.monotonic():
            self._match.step()
        return self.down.due(time.monotonic())

    def close(self):
        pass


def fly_autopilot(game):
    """Lets a bot's brain play the expedition that the game is in."""
    match = game.network.match
    client = SimpleNamespace(match=match, actor=match.actor, events=[])
    pilot, play_sound = Autopilot(client), game._presenter._play_sound

    def note_events(events, frame_s):
        client.events += events
        play_sound(events, frame_s)

    def tick(session):
        intent = pilot(client)
        game.input.yaw, game.input.pitch = intent.yaw, intent.pitch
        session.step(intent)

    game._presenter._play_sound, game._tick = note_events, tick
