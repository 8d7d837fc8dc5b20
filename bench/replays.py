"""Replays: the size of a minute, the time of a seek, and what recording adds to a tick.

The matches run in memory. For the cost, a match that is recorded and its twin that is not take turns, tick
by tick. The writing counts, and the sockets, which would make the share smaller, do not.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from findings import Finding, report
from in_memory import Table
from overtick.files.maps import find_map, read_level
from overtick.maps.level import Level
from overtick.net.link import Conditions
from overtick.replay.reader import Recording
from overtick.sim.units import TICK_RATE
from overtick_client.play.intent import Intent
from overtick_client.play.live_match import LiveMatch
from overtick_client.replay.playback import CameraMode, Playback
from overtick_client.swarm.scripted_player import ScriptedPlayer
from overtick_client.view.options import ViewOptions
from overtick_client.view.view import View
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.config import Config
from overtick_server.core.fair_play import FairPlay
from overtick_server.core.fog.extraction import find_occluders
from overtick_server.jobs import BackgroundJobs
from overtick_server.recording.manager import RecordingManager

MOUSE_COUNT_DEGREES = 0.055  # At the default sensitivity.


def _shaking(player: ScriptedPlayer, random: Random, match: LiveMatch) -> Intent:
    """A hand on a mouse is never still, which costs more to record than a script's aim does."""
    match.take_events()
    match.watched = player.attention(match)
    intent = player.intent(match)
    intent.yaw += random.randint(-3, 3) * MOUSE_COUNT_DEGREES
    intent.pitch += random.randint(-1, 1) * MOUSE_COUNT_DEGREES
    return intent


class _Match:
    def __init__(self, level: Level, clients: int, bots: int, folder: str) -> None:
        self.table = table = Table(level, "dm", bots, FairPlay())
        self.cpu_s = 0.0
        self._config = Config(record=folder)
        self.recording = RecordingManager(table.host, BackgroundJobs(lambda work: work()), time.time)
        table.host.start_fog(find_occluders(level))
        table.host.instance.bot_manager.set_navigation(navigation_for(level, "dm"))
        for number in range(clients):
            script = partial(_shaking, ScriptedPlayer(number, peaceful=False), Random(number))
            table.connect(Conditions(0.025)).script = script

    def step(self) -> None:
        self.table.step()
        start_s = time.thread_time()
        self.recording.update(self._config)
        self.cpu_s += self.table.tick_cpu_s + time.thread_time() - start_s


def _size(folder: str, who: str) -> Finding:
    (path,) = Path(folder).iterdir()
    per_minute = path.stat().st_size / 1e6 / (Recording(path).duration_s / 60)
    return f"a minute with {who}", f"{per_minute:.3f} MB", "0.35 MB", per_minute <= 0.35


def cost_findings(name: str, clients: int, seconds: int) -> Iterator[Finding]:
    level = read_level(find_map(name))
    with tempfile.TemporaryDirectory() as folder:
        twins = [_Match(level, clients, 0, ""), _Match(level, clients, 0, folder)]
        for tick in range(seconds * TICK_RATE):
            for match in twins[:: 1 if tick % 2 else -1]:
                match.step()
        twins[1].recording.close()
        added = twins[1].cpu_s / twins[0].cpu_s - 1
        added_ms = (twins[1].cpu_s - twins[0].cpu_s) * 1000 / (seconds * TICK_RATE)
        yield (
            f"recording adds, {clients} clients",
            f"{added:.1%}, {added_ms:.3f} ms a tick",
            "5%",
            added <= 0.05,
        )
        if clients == 8:
            yield _size(folder, "eight clients")


def seek_findings(minutes: int) -> Iterator[Finding]:
    """A seek counts until the scene of its first frame is built."""
    level, random, times_ms = read_level(find_map("foundry")), Random(1), []
    with tempfile.TemporaryDirectory() as folder:
        match = _Match(level, 1, 7, folder)
        for _ in range(minutes * 60 * TICK_RATE):
            match.step()
        match.recording.close()
        yield _size(folder, "seven bots and a client")
        playback = Playback(Recording(next(Path(folder).iterdir())), level)
        playback.watch(CameraMode.EYES, playback.players()[-1])
        for _ in range(300):
            start_s = time.perf_counter()
            playback.seek(random.uniform(playback.recording.first_tick, playback.recording.last_tick))
            view = View(playback.match)
            view.refresh_renderables()
            view.frame([], playback.match.yaw, playback.match.pitch, 0.0, ViewOptions())
            times_ms.append((time.perf_counter() - start_s) * 1000)
    result = f"{sorted(times_ms)[150]:.1f} ms, at worst {max(times_ms):.1f}"
    yield f"300 seeks in {minutes} minutes", result, "100 ms", max(times_ms) <= 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=20, help="of the file to seek in")
    arguments = parser.parse_args()
    report(cost_findings("foundry", 8, 120))
    report(cost_findings("citadel", 64, 20))
    report(seek_findings(arguments.minutes))


if __name__ == "__main__":
    main()
