"""Hit registration on far and rough links: of the hits that eight scripted players saw, how many counted.

It runs in memory on a stepped clock, so a busy machine changes nothing. "Rewind" is how far back those hits
were judged (median/p99), and so how long after reaching cover a victim can still be hit.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from statistics import median, quantiles
from typing import NamedTuple

from findings import Finding, report
from in_memory import Peer, Table
from overtick.files.maps import find_map, read_level
from overtick.maps.level import Level
from overtick.net.link import Conditions
from overtick.sim.events import Hit
from overtick.sim.units import DT, TICK_RATE
from overtick_client.play.live_match import LiveMatch
from overtick_client.swarm.hit_audit import HitAudit
from overtick_client.swarm.scripted_player import ScriptedPlayer
from overtick_server.core.fair_play import FairPlay
from relay import FAR, ROUGH

PLAYERS = 8
OUTAGE_TICKS, OUTAGE_EVERY_TICKS = round(0.2 * TICK_RATE), 3 * TICK_RATE

ViewTicks = dict[tuple[int, int], float]  # The moment on screen, by actor and predicted tick.


class Link(NamedTuple):
    name: str
    conditions: Conditions
    target: float
    frame_ticks: int = 1
    has_outages: bool = False


LINKS = [
    Link("250 ms, 10% loss, ±20 ms", FAR, 0.995),
    Link("150 ms, 5% loss, at 14 fps", ROUGH, 0.99, frame_ticks=9),
    Link("150 ms, 5% loss, outages", ROUGH, 0.95, has_outages=True),
    Link("50 ms, outages", Conditions(0.025), 0.97, has_outages=True),
    Link("150 ms, 5% loss", ROUGH, 0.99),
    Link("20 ms, at 64 fps", Conditions(0.010), 0.99, frame_ticks=2),
]


class Fighter:
    def __init__(self, peer: Peer, conditions: Conditions, seed: int, view_ticks: ViewTicks) -> None:
        self.conditions = conditions
        self.audit = HitAudit()
        self._view_ticks = view_ticks
        peer.script, peer.after_tick = ScriptedPlayer(seed, peaceful=False).intent, self._note

    def _note(self, match: LiveMatch) -> None:
        self.audit.note(match, match.take_events())
        self._view_ticks[match.actor, match.world.tick] = match.sample_aim(0.0, 0.0).view_tick


def measure(link: Link, level: Level, seconds: float, fair_play: FairPlay) -> Finding:
    table, fighters, view_ticks = Table(level, "dm", 0, fair_play), [], ViewTicks()
    for number in range(PLAYERS):
        conditions = replace(link.conditions)
        fighters.append(Fighter(table.connect(conditions, link.frame_ticks), conditions, number, view_ticks))
    rewinds_ms = []
    for step in range(round(seconds * TICK_RATE)):
        for number, fighter in enumerate(fighters if link.has_outages else []):
            phase = (step + number * OUTAGE_EVERY_TICKS // PLAYERS) % OUTAGE_EVERY_TICKS
            fighter.conditions.outage = phase < OUTAGE_TICKS
        table.step()
        instance = table.host.instance
        for hit in instance.events:
            if isinstance(hit, Hit) and hit.actor != hit.attacker and (hit.attacker, hit.tick) in view_ticks:
                asked_ms = (instance.world.tick - view_ticks[hit.attacker, hit.tick]) * DT * 1000
                rewinds_ms.append(min(asked_ms, fair_play.rewind_limit_ms))
    seen = sum(fighter.audit.hits_seen for fighter in fighters)
    share = sum(fighter.audit.hits_confirmed for fighter in fighters) / seen
    result = f"{share:.2%} of {seen}; {median(rewinds_ms):.0f}/{quantiles(rewinds_ms, n=100)[-1]:.0f} ms"
    return f"{link.name}: hits; rewind", result, f"{link.target:.1%}", share >= link.target


def findings(seconds: float, fair_play: FairPlay, rows: list[int]) -> Iterator[Finding]:
    level = read_level(find_map("foundry"))
    for row in rows:
        yield measure(LINKS[row - 1], level, seconds, fair_play)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180, help="of game time, for each link")
    parser.add_argument("--rewind-limit-ms", type=int, default=FairPlay().rewind_limit_ms)
    rows = range(1, len(LINKS) + 1)
    parser.add_argument("--rows", type=int, nargs="+", choices=rows, default=list(rows))
    arguments = parser.parse_args()
    report(findings(arguments.seconds, FairPlay(arguments.rewind_limit_ms), arguments.rows))


if __name__ == "__main__":
    main()
