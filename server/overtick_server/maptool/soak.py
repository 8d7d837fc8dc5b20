"""Soak testing: plays a map with bots as fast as it can, and watches for what should never happen."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from overtick.geom.vec import Vec3
from overtick.maps.level import Level
from overtick.sim.command import Command
from overtick.sim.events import Died
from overtick.sim.kinds import MatchStage
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.rules import ModeName, Rules
from overtick.sim.units import TICK_RATE
from overtick_server.bots.manager import DEFAULT_SKILL
from overtick_server.bots.navigation.graph import NavGraph
from overtick_server.core.instance import MatchInstance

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


class SoakMonitor:
    """Counts deaths, ticks inside solid and stuck bots.

    An arena bot never means to stand still, so any that does is stuck. An expedition bot waits on purpose, so
    only the ticks in which it tries to move count.
    """

    def __init__(self) -> None:
        self.kills = 0
        self.deaths: Counter[str] = Counter()
        self.inside_solid = 0
        self.stuck: dict[int, Vec3] = {}
        self._anchors: dict[int, tuple[Vec3, int]] = {}

    def after_tick(self, instance: MatchInstance) -> None:
        world = instance.world
        for event in instance.events:
            if isinstance(event, Died) and event.actor in world.players:
                self.deaths[event.cause.name.lower()] += 1
            if isinstance(event, Died) and event.killer in world.players and event.killer != event.actor:
                self.kills += 1
        for actor in world.players:
            body = world.bodies[actor]
            if not world.vitals[actor].alive() or world.match.stage is MatchStage.OVER:
                self._anchors.pop(actor, None)
                continue
            self.inside_solid += world.space.is_solid(body.position, body.maxs())
            anchor, since_tick = self._anchors.setdefault(actor, (body.position, world.tick))
            if anchor.distance(body.position) > STUCK_REACH:
                self._anchors[actor] = (body.position, world.tick)
            elif world.traits.platforming and not _tries_to_move(instance.bot_manager.commands.get(actor)):
                self._anchors[actor] = (anchor, since_tick + 1)
            elif world.tick - since_tick >= STUCK_TICKS:
                self.stuck.setdefault(actor, anchor)


def _tries_to_move(command: Command | None) -> bool:
    return command is not None and bool(command.forward or command.side)


def endless_match(
    level: Level, mode: ModeName, navigation: NavGraph | None, skills: list[int], seed: int
) -> MatchInstance:
    instance = MatchInstance(level, Rules(mode, score_limit=0, time_limit_s=0, warmup_s=0), seed)
    if navigation is not None:
        instance.bot_manager.set_navigation(navigation)
    for skill in skills:
        instance.add_bot(skill)
    return instance


def soak(
    level: Level,
    mode: ModeName,
    navigation: NavGraph,
    seconds: float,
    bots: int,
    seed: int = 0,
    report: Callable[[float], None] = lambda _: None,
) -> SoakReport:
    """Plays for `seconds` of game time, with as many of the bots as fit. A match that ends starts again."""
    bots = min(bots, traits_of(mode).players_max)
    instance = endless_match(level, mode, navigation, [DEFAULT_SKILL] * bots, seed)
    monitor, ticks, exits = SoakMonitor(), round(seconds * TICK_RATE), 0
    for tick in range(ticks):
        if instance.world.match.stage is MatchStage.OVER:
            exits += instance.controller.mode.leader().score
            instance = endless_match(level, mode, navigation, [DEFAULT_SKILL] * bots, seed + tick)
        instance.step({})
        monitor.after_tick(instance)
        if tick % TICK_RATE == 0:
            report(tick / ticks)
    return SoakReport(
        seconds=seconds,
        bots=bots,
        kills=monitor.kills,
        deaths=dict(monitor.deaths.most_common()),
        score=exits + instance.controller.mode.leader().score,
        stuck_bots=len(monitor.stuck),
        inside_solid=monitor.inside_solid,
        stuck_at=[(round(at.x), round(at.y), round(at.z)) for at in monitor.stuck.values()],
    )
