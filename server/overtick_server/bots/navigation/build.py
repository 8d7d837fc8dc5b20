"""Derives a level's navigation from its geometry."""

from collections.abc import Callable
from struct import pack

from overtick.maps.level import Level
from overtick.sim.events import Milestone
from overtick.sim.items import ITEMS, KIND_BY_NAME
from overtick.sim.kinds import Team
from overtick.sim.machinery.device import Device, box_sensor
from overtick.sim.machinery.system import Machinery
from overtick.sim.machinery.triggers import Landmark
from overtick.sim.modes.spawning import spawn_spots
from overtick.sim.pickups import REACH, resting_place
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.rules import ModeName, Rules
from overtick.sim.world import World
from overtick_server.bots.navigation.approaches import Target, approach
from overtick_server.bots.navigation.chart import Chart
from overtick_server.bots.navigation.graph import NO_GATE, RETURNS, Gate, Goal, Link, Navigation
from overtick_server.bots.navigation.survey import Survey
from overtick_server.bots.navigation.thinning import Thinning

_SURVEY_SHARE = 0.85
_SPOTS_PER_BRUSH = 8  # A guess, for the progress bar alone.


def build_navigation(level: Level, mode: ModeName, report: Callable[[float], None]) -> Navigation:
    """Reports the share that is done as it goes."""
    world = World(level, Rules(mode))
    machinery = Machinery(world)
    chart = Chart(level, machinery.devices)
    gates = [berth.gate for berth in chart.stage.berths]
    targets = _item_targets(world) + _machine_targets(machinery.devices, gates)

    survey = Survey(chart)
    spawns = [spot for team in (Team.NONE, Team.RED, Team.BLUE) for spot in spawn_spots(level, mode, team)]
    starts = [
        spot.index for spot in (survey.start_at(spawn.position) for spawn in spawns) if spot is not None
    ]
    expected = _SPOTS_PER_BRUSH * level.brush_count + 1
    survey.spread(lambda explored: report(_SURVEY_SHARE * explored / (explored + expected / 2)))

    report(_SURVEY_SHARE)
    reached, goals = _reach(level, chart, starts, gates, targets)
    navigation = _assemble(chart, reached, starts, gates, goals)
    report(1.0)
    return navigation


def _item_targets(world: World) -> list[Target]:
    targets = []
    for entity in world.level.entities:
        is_item = entity.kind in KIND_BY_NAME or entity.kind.startswith("item_flag")
        if is_item and entity.in_mode(world.rules.mode):
            middle = resting_place(world, entity)
            targets.append(
                Target(FIRST_PLACED + entity.index, box_sensor(middle - REACH, middle + REACH), False)
            )
    return targets


def _machine_targets(devices: list[Device], gates: list[Gate]) -> list[Target]:
    switches = {entity for gate in gates for entity in gate.switches}
    targets = []
    for device in devices:
        if device.entity in switches and device.shootable:
            targets.append(Target(device.entity, device.movers[0].solid, True))
        elif device.sensor is not None and (device.entity in switches or _is_exit(device)):
            targets.append(Target(device.entity, device.sensor, False))
    return targets


def _is_exit(device: Device) -> bool:
    return isinstance(device, Landmark) and device.milestone is Milestone.EXIT


def _reach(
    level: Level, chart: Chart, starts: list[int], gates: list[Gate], targets: list[Target]
) -> tuple[list[bool], dict[int, Goal]]:
    """Opens gates with the keys and switches that can be reached, until no more open."""
    goals: dict[int, Goal] = {}
    opened: list[bool] = []
    while True:
        keys = _keys_among(level, goals)
        now_open = [_can_open(gate, keys, goals) for gate in gates]
        if now_open == opened and goals:
            break
        ways = [[k.end for k in spot.links if k.gate == NO_GATE or now_open[k.gate]] for spot in chart.spots]
        reached = _flood(starts, ways)
        returning = _flood(starts, _reversed(ways))
        safe = [there and back for there, back in zip(reached, returning, strict=True)]
        for target in targets:
            if target.entity not in goals:
                goal = approach(chart, target, safe) or approach(chart, target, reached)
                if goal is not None:
                    goals[target.entity] = goal
        if not goals:
            break
        opened = now_open
    for spot in chart.spots:
        spot.flags |= RETURNS if returning[spot.index] else 0
    return reached, goals


def _keys_among(level: Level, goals: dict[int, Goal]) -> int:
    keys = 0
    for entity in goals:
        kind = KIND_BY_NAME.get(level.entities[entity - FIRST_PLACED].kind)
        keys |= 0 if kind is None else ITEMS[kind].key
    return keys


def _can_open(gate: Gate, keys: int, goals: dict[int, Goal]) -> bool:
    return (
        not gate.key & ~keys and len([switch for switch in gate.switches if switch in goals]) >= gate.needed
    )


def _flood(starts: list[int], ways: list[list[int]]) -> list[bool]:
    reached, pending = [False] * len(ways), list(starts)
    while pending:
        index = pending.pop()
        if not reached[index]:
            reached[index] = True
            pending.extend(ways[index])
    return reached


def _reversed(ways: list[list[int]]) -> list[list[int]]:
    back: list[list[int]] = [[] for _ in ways]
    for start, ends in enumerate(ways):
        for end in ends:
            back[end].append(start)
    return back


def _assemble(
    chart: Chart, reached: list[bool], starts: list[int], gates: list[Gate], goals: dict[int, Goal]
) -> Navigation:
    anchors = {index for goal in goals.values() for index in (goal.link.start, goal.link.end)}
    links = Thinning(chart, reached, anchors | set(starts)).links
    numbers = {index: number for number, index in enumerate(links)}
    ground = b"".join([pack("<3f", *spot.position.xyz()) for spot in chart.spots if reached[spot.index]])
    navigation = Navigation(gates, ground)
    for index, outgoing in links.items():
        navigation.add_node(chart.spots[index].position, chart.spots[index].flags)
        navigation.nodes[-1].links.extend([_renumbered(link, numbers) for link in outgoing])
    for entity, goal in goals.items():
        navigation.goals[entity] = Goal(entity, goal.position, _renumbered(goal.link, numbers), goal.shot)
    return navigation


def _renumbered(link: Link, numbers: dict[int, int]) -> Link:
    return Link(link.kind, numbers[link.start], numbers[link.end], link.target, link.cost, link.gate)
