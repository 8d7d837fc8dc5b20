"""Replays: the size of a minute, the time of a seek, and what recording adds to a tick.

The matches for the size and the seeks run in memory. For the cost, two real servers with a swarm each run at
the same time, so that both meet the same machine, and one of them records.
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
from processes import own_home
from server_cost import side_by_side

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
        self._config = Config(record=folder)
        self.recording = RecordingManager(table.host, BackgroundJobs(lambda work: work()), time.time)
        table.host.start_fog(find_occluders(level))
        table.host.instance.bot_manager.set_navigation(navigation_for(level, "dm"))
        for number in range(clients):
            script = partial(_shaking, ScriptedPlayer(number, peaceful=False), Random(number))
            table.connect(Conditions(0.025)).script = script

    def step(self) -> None:
        self.table.step()
        self.recording.update(self._config)


def _size(folder: str, who: str) -> Finding:
    (path,) = Path(folder).iterdir()
    per_minute = path.stat().st_size / 1e6 / (Recording(path).duration_s / 60)
    return f"a minute with {who}", f"{per_minute:.3f} MB", "0.35 MB", per_minute <= 0.35


def size_findings() -> Iterator[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        match = _Match(read_level(find_map("foundry")), 8, 0, folder)
        for _ in range(120 * TICK_RATE):
            match.step()
        match.recording.close()
        yield _size(folder, "eight clients")


def cost_findings() -> Iterator[Finding]:
    for clients in (8, 32):
        with own_home(), tempfile.TemporaryDirectory() as folder:
            plain, recording = side_by_side(clients, 30, [], ["--record", folder])
        added = recording / plain - 1
        result = f"{added:.1%}: {recording:.1f}% against {plain:.1f}%"
        yield f"recording adds to a server's CPU, {clients} clients", result, "5%", added <= 0.05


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
    report(cost_findings())
    report(size_findings())
    report(seek_findings(arguments.minutes))


if __name__ == "__main__":
    main()
