"""The fog of war against exact sight: is a visible enemy ever missing, and how often is a far one given away?

Eight bots fight in memory with three scripted clients, at 0, 100 and 250 ms and 64 frames a second. Sight is
checked with plain rays through the level's brushes, and uses none of the fog's code. Doors count as open.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random
from statistics import fmean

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
from overtick.sim.events import Heard
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ROCKET, usable
from overtick.sim.world import World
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
CLUE_TICKS = 32  # An effect or a changed item or door gives its place away for this long.
OUTLINE = [Vec3(x, y, z) for z in (32.0, -23.0) for x in (-16.0, 16.0) for y in (-16.0, 16.0)] + [ZERO]
STRIDE, JUMP_HEIGHT = 32.0, 45.0
STRIDES = [Vec3(x * STRIDE, y * STRIDE, 0.0) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
LEAK_CHECK_TICKS = 2 * TICK_RATE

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
        """Where a player gets along a path that long: round corners, up steps, down, and in jumps."""
        places, seen, frontier = list[Vec3](), set[tuple[int, int, int]](), [(0.0, origin.xyz())]
        while frontier:
            length, coordinates = heappop(frontier)
            at = Vec3(*coordinates)
            key = round((at.x - origin.x) / STRIDE), round((at.y - origin.y) / STRIDE), round(at.z / 64)
            if key not in seen:
                seen.add(key)
                places += [at, self._moved(at, Vec3(0.0, 0.0, min(JUMP_HEIGHT, distance - length)))]
                start = self._moved(at, Vec3(0.0, 0.0, STEP_HEIGHT))
                for stride in STRIDES:
                    if (left := distance - length - stride.length()) >= 0:
                        end = self._moved(self._moved(start, stride), Vec3(0.0, 0.0, -STEP_HEIGHT - left))
                        heappush(frontier, (length + max(stride.length(), end.distance(at)), end.xyz()))
        return places

    def sees_any(self, eye: Vec3, origins: list[Vec3]) -> bool:
        """Whether a head or a foot is in sight at any of these places."""
        trace = self._drawn.trace
        ends = (each.raised(height) for each in origins for height in (MAXS.z, MINS.z + 1))
        return any(trace(eye, end, ZERO, ZERO, SOLID).fraction == 1.0 for end in ends)

    def _moved(self, start: Vec3, step: Vec3) -> Vec3:
        return self._world.trace(start, start + step, MINS, MAXS, MASK_PLAYER).end


class Observer:
    """A scripted player who also rocket jumps, and whose every frame is checked."""

    def __init__(self, peer: Peer, sight: ExactSight, history: dict[int, Places], seed: int) -> None:
        self.peer = peer
        self.frames = self.missing = self.popped = 0
        self.secrets: list[bool] = []  # For each time that an enemy would have to move FAR to be seen.
        self.mutual_secrets: list[bool] = []  # For those times when the observer would have to as well.
        self._sight, self._history = sight, history
        self._player, self._random = ScriptedPlayer(seed, peaceful=False), Random(seed)
        self._jump_ticks = 0
        self._drawn: set[int] = set()
        self._teleports = 0
        self._states: dict[int, object] = {}
        self._clues: deque[tuple[int, set[int], Vec3]] = deque()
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
        """A clue counts against the actor that it tells of. Another's shot that ends nearby places nobody."""
        world, tick = match.world, match.confirmed.tick
        for event in match.take_events():
            places = [
                getattr(event, name)
                for name in ("position", "start", "end", "source")
                if hasattr(event, name)
            ]
            actors = {getattr(event, name, 0) for name in ("actor", "victim", "attacker", "killer")}
            self._clues += [(tick, actors, place) for place in places if not isinstance(event, Heard)]
        states = {**world.taken, **world.logic_states}
        if states != self._states:
            changed = [entity for entity, state in states.items() if self._states.get(entity) != state]
            self._clues += [(tick, set(world.players), _middle_of(world, entity)) for entity in changed]
            self._states = dict(states)
        while self._clues and self._clues[0][0] < tick - CLUE_TICKS:
            self._clues.popleft()

    def check_leaks(self, reach: dict[int, list[Vec3]]) -> None:
        """`reach` has, for each living actor, their position and then the places within FAR of it."""
        match = self.peer.session.match
        if match is None or match.actor not in reach:
            return
        clues = [(actors, place) for _, actors, place in self._clues]
        clues += [
            ({path.owner}, each) for _, path, place in match.projectiles() for each in (path.origin, place)
        ]
        own = reach[match.actor]
        for actor, origins in reach.items():
            if actor != match.actor and not self._sight.sees_any(own[0].raised(EYE_HEIGHT), origins):
                is_placed = any(
                    actor in whom and place.distance(origins[0]) <= PLACED for whom, place in clues
                )
                is_secret = not is_placed and actor not in match.remote_poses
                self.secrets.append(is_secret)
                if not self._sight.sees_any(origins[0].raised(EYE_HEIGHT), own):
                    self.mutual_secrets.append(is_secret)


def _middle_of(world: World, entity: int) -> Vec3:
    placed = world.level.entities[entity - FIRST_PLACED]
    return placed.origin if placed.solid is None else placed.solid.mins.lerp(placed.solid.maxs, 0.5)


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
        if step % LEAK_CHECK_TICKS == 0:
            living = [body for body in world.bodies.values() if world.vitals[body.entity].alive()]
            reach = {body.entity: sight.places_within(body.position, FAR) for body in living}
            for observer in observers.values():
                observer.check_leaks(reach)
    for ms, each in observers.items():
        result = f"{each.missing}, {each.popped} in {each.frames} frames"
        yield f"{level.name}, {ms} ms: missing, in the open", result, "0, 0", not each.missing + each.popped
        share, mutual = fmean(each.secrets or [1]), fmean(each.mutual_secrets or [1])
        result = f"{share:.0%} of {len(each.secrets)}; {mutual:.0%} of {len(each.mutual_secrets)}"
        yield f"{level.name}, {ms} ms: far enemies secret; mutually far", result, "75%", share >= 0.75


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", default=ARENAS, help="names or paths (default: every arena)")
    parser.add_argument("--seconds", type=float, default=600, help="of game time, for each map")
    arguments = parser.parse_args()
    for name in arguments.maps:
        report(check(name, arguments.seconds))


if __name__ == "__main__":
    main()
