"""The whole server under one seed: its settings, and background jobs that take simulated time."""

import heapq
import os
import zlib
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import tomlkit

from harness.hosting import Hosted
from overtick.files.home import data_dir
from overtick.sim.modes.catalogue import BUILT_IN
from overtick_server.bots.navigation.store import navigation_for
from simulator.maps import NAMES, source_of

EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/plugins/*.py"))


def random_settings(random, plugins):
    """Limits are low, so that a run sees many matches end. A few are long enough for slow faults to show."""
    added = [path.stem for path in plugins if "(Mode)" in path.read_text(encoding="utf-8")]
    modes = random.sample([*BUILT_IN, *added * 3], random.choice((1, 2, 6)))
    return {
        "plugins": list(map(str, plugins)),
        "rotation": [{"map": random.choice(NAMES), "mode": mode} for mode in modes],
        "max_players": random.choice((2, 4, 8, 8, 8)),
        "bots": random.choice((0, 0, 0, 1, 3)),
        "fill_to": random.choice((0, 2, 2, 2, 4)),
        "skill": random.randint(1, 5),
        "instagib": random.random() < 0.15,
        **random.choice(
            [{"score_limit": random.choice((1, 1, 2, 3)), "time_limit": random.randint(1, 3) / 60}] * 5
            + [{"score_limit": random.choice((0, 5)), "time_limit": 20 / 60}]
        ),
        "warmup": random.choice((0, 0, 0, 0, 0, 1, 3)),
        "lives": random.randint(1, 3),
        "idle_limit": random.choice((0, 5, 0.1)),
        "greeting": random.choice(("", "ようこそ %s")),
    }


class SimulatedNavJob:
    """Stands in for the thread and the process that make the bots' navigation."""

    def __init__(self, server, level, mode):
        self.progress, self.navigation, self.failure = 0.5, None, ""
        server.start_job(lambda: setattr(self, "navigation", navigation_for(level, mode)))

    def cancel(self):
        pass


class SimulatedServer(Hosted):
    """`covered` counts what the run has tried, and `checksum` is of every datagram that the server sent."""

    def __init__(self, seed, with_examples):
        self._plugins = EXAMPLES if with_examples else []
        self.players, self.covered, self.checksum = [], Counter(), 0
        self._timers, self._serials = [], count()
        _write_maps()
        super().__init__(
            tomlkit.dumps(random_settings(Random(f"settings {seed}"), self._plugins)), seed=seed, flags={}
        )
        self._real_tick, self.server.tick = self.server.tick, self._tick

    def after(self, delay_s, callback):
        heapq.heappush(self._timers, (self.now_s + delay_s, next(self._serials), callback))

    def start_job(self, work):
        self.after(self.random.choice((0,) * 12 + (0.1, 0.1, 0.5, 2)), work)

    def change_settings(self):
        self.write(tomlkit.dumps(random_settings(self.random, self._plugins)))

    def run_timers(self):
        while self._timers and self._timers[0][0] <= self.now_s:
            heapq.heappop(self._timers)[2]()

    def _tick(self, now_s):
        datagrams = self._real_tick(now_s)
        for datagram, _ in datagrams:
            self.checksum = zlib.crc32(datagram, self.checksum)
        return datagrams


def _write_maps():
    folder = data_dir() / "maps"
    folder.mkdir(parents=True)
    for name in NAMES:
        (folder / f"{name}.map").write_bytes(source_of(name).encode())
    (folder / "broken.map").write_bytes(b'{\n"classname" "worldspawn"\n{\n( 0 0')
    with suppress(OSError, UnicodeError):  # Only some file systems take a name that is not UTF-8.
        (folder / os.fsdecode(b"caf\xe9.map")).write_bytes(source_of(NAMES[0]).encode())
