"""What the fog of war adds to a tick: two matches of scripted clients in memory, one of them with fog.

Their ticks take turns, so both meet the same machine. The figures are the CPU time of the server's
simulation and snapshots.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from statistics import fmean, quantiles

from findings import Finding, report
from in_memory import Table
from overtick.files.maps import find_map, read_level
from overtick.maps.level import Level
from overtick.net.link import Conditions
from overtick.sim.events import Fired
from overtick.sim.units import TICK_RATE
from overtick_client.play.live_match import LiveMatch
from overtick_client.swarm.scripted_player import ScriptedPlayer
from overtick_server.core.fair_play import FairPlay
from overtick_server.core.fog.extraction import find_occluders

SETTLE_TICKS = 3 * TICK_RATE


def _attend(player: ScriptedPlayer, match: LiveMatch) -> None:
    match.take_events()
    match.watched = player.attention(match)


def _fight(level: Level, players: int, ping_ms: int) -> Table:
    table = Table(level, "dm", 0, FairPlay())
    for number in range(players):
        peer, player = table.connect(Conditions(ping_ms / 2000)), ScriptedPlayer(number, peaceful=False)
        peer.script, peer.after_tick = player.intent, partial(_attend, player)
    return table


def findings(name: str, players: int, ping_ms: int, seconds: float) -> Iterator[Finding]:
    level = read_level(find_map(name))
    clear, fogged = _fight(level, players, ping_ms), _fight(level, players, ping_ms)
    fogged.host.start_fog(find_occluders(level))
    costs_ms: dict[Table, list[float]] = {clear: [], fogged: []}
    shots, hidden, ticks = dict.fromkeys(costs_ms, 0), 0, round(seconds * TICK_RATE)
    for step in range(-SETTLE_TICKS, ticks):
        for table, costs in costs_ms.items():
            table.step()
            if step >= 0:
                costs.append(table.tick_cpu_s * 1000)
                shots[table] += sum(isinstance(event, Fired) for event in table.host.instance.events)
        if step >= 0 and step % TICK_RATE == 0:
            hidden += sum(
                sum(slot.snapshots.filter.hidden) for slot in fogged.host.players() if slot.snapshots
            )
    for label, table in (("without", clear), ("with", fogged)):
        costs = costs_ms[table]
        result = f"{fmean(costs):.2f}, {quantiles(costs, n=100)[-1]:.2f}; {shots[table] / seconds:.0f}"
        yield f"{label} fog: mean and p99 in ms; shots a second", result, "", True
    added_ms = fmean(costs_ms[fogged]) - fmean(costs_ms[clear])
    yield f"the fog adds, with {players} players", f"{added_ms:.2f} ms", "0.3 ms", added_ms <= 0.3
    samples = len(range(0, ticks, TICK_RATE)) * players * (players - 1)
    yield "pairs withheld", f"{hidden / samples:.0%}", "", True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="citadel")
    parser.add_argument("--players", type=int, default=64)
    parser.add_argument("--ping-ms", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=20, help="of game time")
    arguments = parser.parse_args()
    report(findings(arguments.map, arguments.players, arguments.ping_ms, arguments.seconds))


if __name__ == "__main__":
    main()
