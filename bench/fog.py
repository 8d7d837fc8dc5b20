"""The fog of war against exact sight: is a visible enemy ever missing, and how often is a far one given away?

Eight bots fight in memory with three scripted clients, at 0, 100 and 250 ms and 64 frames a second. Sight is
checked with plain rays through the level's brushes, and uses none of the fog's code. Doors count as open.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from math import cos, pi, sin
from random import Random

from findings import Finding, report
from in_memory import Peer, Table
from overtick.files.maps import find_map, read_level
from overtick.geom.contents import MASK_PLAYER, SOLID
from overtick.geom.solid import Solid
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.level import Level
from overtick.maps.textures import CUT_OUT, OPAQUE
from overtick.net.link import Conditions
from overtick.sim.components import EYE_HEIGHT, MAXS, MINS
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ROCKET, usable
from overtick_client.play.intent import Intent
from overtick_client.play.live_match import LiveMatch
from overtick_client.swarm.scripted_player import ScriptedPlayer
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.core.fair_play import FairPlay
from overtick_server.core.fog.extraction import find_occluders

ARENAS = ["foundry", "bastion", "spire", "citadel"]
LINKS = {0: Conditions(), 100: Conditions(0.050, 0.005, 0.02), 250: Conditions(0.125, 0.005, 0.02)}
BOTS = 8
FAR, PLACED = 256.0, 128.0
CLUE_TICKS = 32  # A sound, an effect or a changed item or door gives its place away for this long.
OUTLINE = [Vec3(x, y, z) for z in (32.0, -23.0) for x in (-16.0, 16.0) for y in (-16.0, 16.0)] + [ZERO]
MOVES = [Vec3(cos(turn * pi / 6), sin(turn * pi / 6), 0.0) for turn in range(12)]
MOVES += [move.raised(slope).unit() for move in MOVES[::2] for slope in (0.5, -0.5)]

Places = dict[int, tuple[Vec3, int]]  # Each actor's position and count of teleports.


class ExactSight:
    def __init__(self, level: Level) -> None:
        pieces = level.entities[0].shape.pieces
        self._drawn = Solid(
            [each.brush for each in pieces if OPAQUE in each.looks and CUT_OUT not in each.looks]
        )
        self._world = level.world

    def sees(self, eye: Vec3, origin: Vec3) -> bool:
        trace = self._drawn.trace
        return any(trace(eye, origin + corner, ZERO, ZERO, SOLID).fraction == 1.0 for corner in OUTLINE)

    def places_within(self, origin: Vec3, distance: float) -> list[Vec3]:
        """Where a player gets by moving that far, or half as far, in a straight line."""
        start = self._world.trace(origin, origin.raised(STEP_HEIGHT), MINS, MAXS, MASK_PLAYER).end
        ends = [
            self._world.trace(start, start.along(way, distance), MINS, MAXS, MASK_PLAYER).end for way in MOVES
        ]
        return [
            origin,
            *ends,
            *(start.lerp(end, 0.5) for end in ends[:12] if end.distance(start) > distance / 2),
        ]

    def sees_a_head(self, eye: Vec3, origins: list[Vec3]) -> bool:
        trace = self._drawn.trace
        return any(trace(eye, each.raised(EYE_HEIGHT), ZERO, ZERO, SOLID).fraction == 1.0 for each in origins)


class Observer:
    """A scripted player who also rocket jumps, and whose every frame is checked."""

    def __init__(self, peer: Peer, sight: ExactSight, history: dict[int, Places], seed: int) -> None:
        self.peer = peer
        self.frames = self.missing = self.popped = self.far = self.far_and_placed = 0
        self._sight, self._history = sight, history
        self._player, self._random = ScriptedPlayer(seed, peaceful=False), Random(seed)
        self._jump_ticks = 0
        self._drawn: set[int] = set()
        self._teleports = 0
        self._states: dict[int, object] = {}
        self._clues: deque[tuple[int, Vec3]] = deque()
        peer.script, peer.after_frame = self._intent, self._check_frame

    def _intent(self, match: LiveMatch) -> Intent:
        intent = self._player.intent(match)
        if usable(match.inventory, ROCKET) and self._random.random() < 1 / (4 * TICK_RATE):
            self._jump_ticks = 48
        self._jump_ticks = max(0, self._jump_ticks - 1)
        if self._jump_ticks:
            leaps = self._jump_ticks < 6
            return Intent(intent.forward, intent.side, leaps, False, leaps, intent.yaw, -80.0, ROCKET)
        return intent

    def _check_frame(self, match: LiveMatch) -> None:
        self._note_clues(match)
        tick = int(match.view_tick())
        places, earlier = self._history.get(tick, {}), self._history.get(tick - 4, {})
        later = self._history.get(match.confirmed.tick, {})
        eye, drawn = match.sample_aim(0.0, 0.0).eye, set(match.remote_poses)
        if match.actor not in places:
            return  # The player is still joining.
        self.frames += 1
        has_spawned = places[match.actor][1] != later[match.actor][1]
        for actor, (origin, teleports) in places.items():
            if actor == match.actor or (actor in drawn and actor in self._drawn):
                continue
            if has_spawned and later[actor][1] != teleports:
                continue  # The enemy had left that place before the camera came.
            if self._sight.sees(eye, origin):
                has_jumped = earlier.get(actor, (ZERO, -1))[1] != teleports or later[actor][1] != teleports
                self.missing += actor not in drawn
                self.popped += actor in drawn and not has_jumped and self._teleports == match.body.teleports
        self._drawn, self._teleports = drawn, match.body.teleports

    def _note_clues(self, match: LiveMatch) -> None:
        world, tick = match.world, match.confirmed.tick
        for event in match.take_events():
            fields = [
                getattr(event, name)
                for name in ("position", "start", "end", "source")
                if hasattr(event, name)
            ]
            self._clues += [(tick, place) for place in fields if event.actor != match.actor]
        states = {**world.taken, **world.logic_states}
        if states != self._states:
            changed = [entity for entity, state in states.items() if self._states.get(entity) != state]
            self._clues += [(tick, world.level.entities[entity - FIRST_PLACED].origin) for entity in changed]
            self._states = dict(states)
        while self._clues and self._clues[0][0] < tick - CLUE_TICKS:
            self._clues.popleft()

    def check_leaks(self, reach: dict[int, list[Vec3]]) -> None:
        """`reach` has, for each living actor, their position and then the places within FAR of it."""
        match = self.peer.session.match
        if match is None or match.actor not in reach:
            return
        clues = [place for _, place in self._clues]
        paths = [(path, place) for _, path, place in match.projectiles() if path.owner != match.actor]
        clues += [each for path, place in paths for each in (path.origin, place)]
        eye = reach[match.actor][0].raised(EYE_HEIGHT)
        for actor, origins in reach.items():
            if actor != match.actor and not self._sight.sees_a_head(eye, origins):
                self.far += 1
                is_placed = any(clue.distance(origins[0]) <= PLACED for clue in clues)
                self.far_and_placed += is_placed or actor in match.remote_poses


def check(name: str, seconds: float) -> Iterator[Finding]:
    level = read_level(find_map(name))
    table, sight, history = Table(level, "dm", BOTS, FairPlay()), ExactSight(level), dict[int, Places]()
    instance = table.host.instance
    instance.bot_manager.set_navigation(navigation_for(level, "dm"))
    table.host.start_fog(find_occluders(level))
    observers = {ms: Observer(table.connect(link, 2), sight, history, ms) for ms, link in LINKS.items()}
    world = instance.world

    def record() -> None:
        bodies = [body for body in world.bodies.values() if not body.flying]
        history[world.tick] = {body.entity: (body.position, body.teleports) for body in bodies}
        history.pop(world.tick - TICK_RATE, None)

    for step in range(round(seconds * TICK_RATE)):
        table.step(record)
        if step % TICK_RATE == 0:
            living = [body for body in world.bodies.values() if world.vitals[body.entity].alive()]
            reach = {body.entity: sight.places_within(body.position, FAR) for body in living}
            for observer in observers.values():
                observer.check_leaks(reach)
    for ms, each in observers.items():
        result = f"{each.missing}, {each.popped} in {each.frames} frames"
        yield f"{level.name}, {ms} ms: missing, in the open", result, "0, 0", not each.missing + each.popped
        share = 1 - each.far_and_placed / max(1, each.far)
        yield (
            f"{level.name}, {ms} ms: far enemies kept secret",
            f"{share:.0%} of {each.far}",
            "75%",
            share >= 0.75,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", default=ARENAS, help="names or paths (default: every arena)")
    parser.add_argument("--seconds", type=float, default=600, help="of game time, for each map")
    arguments = parser.parse_args()
    for name in arguments.maps:
        report(check(name, arguments.seconds))


if __name__ == "__main__":
    main()
