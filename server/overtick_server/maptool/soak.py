"""Plays a map with bots as fast as it can, and watches for what should never happen."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from overtick.geom.vec import Vec3
from overtick.maps.level import Level
from overtick.sim.events import Died
from overtick.sim.kinds import Stage
from overtick.sim.rules import ModeName, Rules
from overtick.sim.units import TICK_RATE
from overtick_server.bots.crew import DEFAULT_SKILL
from overtick_server.bots.navigation.graph import Navigation
from overtick_server.core.arena import Arena

STUCK_TICKS = 10 * TICK_RATE
STUCK_REACH = 64.0


class SoakReport(Struct):
    seconds: float
    bots: int
    kills: int
    deaths: dict[str, int]
    score: int
    stuck_bots: int
    inside_solid: int
    stuck_at: list[tuple[int, int, int]]


class Watch:
    """Counts deaths, ticks inside solid and stuck bots. No bot means to stand still, so all that do count."""

    def __init__(self, arena: Arena) -> None:
        self.kills = 0
        self.deaths: Counter[str] = Counter()
        self.inside_solid = 0
        self.stuck: dict[int, Vec3] = {}
        self._arena = arena
        self._anchors: dict[int, tuple[Vec3, int]] = {}

    def after_tick(self) -> None:
        world = self._arena.world
        for event in self._arena.events:
            if isinstance(event, Died) and event.actor in world.players:
                self.deaths[event.cause.name.lower()] += 1
            if isinstance(event, Died) and event.killer in world.players and event.killer != event.actor:
                self.kills += 1
        for actor in world.players:
            body = world.bodies[actor]
            if not world.vitals[actor].alive() or world.match.stage is Stage.OVER:
                self._anchors.pop(actor, None)
                continue
            self.inside_solid += world.space.is_solid(body.position, body.maxs())
            anchor, since_tick = self._anchors.setdefault(actor, (body.position, world.tick))
            if anchor.distance(body.position) > STUCK_REACH:
                self._anchors[actor] = (body.position, world.tick)
            elif world.tick - since_tick >= STUCK_TICKS:
                self.stuck.setdefault(actor, anchor)


def endless_match(
    level: Level, mode: ModeName, navigation: Navigation, skills: list[int], seed: int
) -> Arena:
    arena = Arena(level, Rules(mode, score_limit=0, time_limit_s=0, warmup_s=0), seed)
    arena.crew.guide(navigation)
    for skill in skills:
        arena.add_bot(skill)
    return arena


def soak(
    level: Level,
    mode: ModeName,
    navigation: Navigation,
    seconds: float,
    bots: int,
    seed: int = 0,
    report: Callable[[float], None] = lambda _: None,
) -> SoakReport:
    arena = endless_match(level, mode, navigation, [DEFAULT_SKILL] * bots, seed)
    watch, ticks = Watch(arena), round(seconds * TICK_RATE)
    for tick in range(ticks):
        arena.step({})
        watch.after_tick()
        if tick % TICK_RATE == 0:
            report(tick / ticks)
    places = [(round(at.x), round(at.y), round(at.z)) for at in watch.stuck.values()]
    score = arena.referee.mode.lead().score
    return SoakReport(
        seconds,
        bots,
        watch.kills,
        dict(watch.deaths.most_common()),
        score,
        len(places),
        watch.inside_solid,
        places,
    )
