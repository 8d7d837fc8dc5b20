"""Derives a level's navigation from its geometry."""

from collections.abc import Callable
from struct import pack

from overtick.maps.level import Level
from overtick.sim.events import Milestone
from overtick.sim.items import KIND_BY_NAME
from overtick.sim.kinds import Team
from overtick.sim.map_logic.entity import LogicEntity, box_sensor
from overtick.sim.map_logic.system import MapLogic
from overtick.sim.map_logic.triggers import Landmark
from overtick.sim.modes.spawning import spawn_spots
from overtick.sim.pickups import REACH, resting_place
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.rules import ModeName, Rules
from overtick.sim.world import World
from overtick_server.bots.navigation.approaches import Target
from overtick_server.bots.navigation.chart import Chart
from overtick_server.bots.navigation.feats import Feat
from overtick_server.bots.navigation.graph import BLAST, RETURNS, STRAFE, Gate, Goal, Link, Navigation
from overtick_server.bots.navigation.reach import Reach
from overtick_server.bots.navigation.survey import Survey
from overtick_server.bots.navigation.thinning import Thinning

_SURVEY_SHARE = 0.85
_SPOTS_PER_BRUSH = 8  # A guess, for the progress bar alone.


def build_navigation(level: Level, mode: ModeName, report: Callable[[float], None]) -> Navigation:
    """Reports the share that is done as it goes."""
    world = World(level, Rules(mode))
    map_logic = MapLogic(world)
    items = _item_targets(world)
    chart = Chart(world, map_logic.entities)
    targets = items + _machine_targets(map_logic.entities, chart.stage.gates)

    survey = Survey(chart)
    spawns = [spot for team in (Team.NONE, Team.RED, Team.BLUE) for spot in spawn_spots(level, mode, team)]
    starts = [
        spot.index for spot in (survey.start_at(spawn.position) for spawn in spawns) if spot is not None
    ]
    expected = _SPOTS_PER_BRUSH * level.brush_count + 1
    feats = _feats(chart, level, mode)
    while True:
        survey.spread(lambda explored: report(_SURVEY_SHARE * explored / (explored + expected / 2)))
        reach = Reach(level, chart, starts, targets)
        if len(reach.goals) == len(targets) or not any(feat.explore(survey.edges) for feat in feats):
            break

    report(_SURVEY_SHARE)
    navigation = _assemble(chart, reach, starts)
    report(1.0)
    return navigation


def _feats(chart: Chart, level: Level, mode: ModeName) -> list[Feat]:
    """The moves to try, easiest first, while anything is out of reach. An arena's bots do without."""
    kinds = [STRAFE, BLAST] if level.of_kind("weapon_rocket", mode) else [STRAFE]
    return [Feat(chart, kind) for kind in kinds if mode == "expedition"]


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


def _machine_targets(devices: list[LogicEntity], gates: list[Gate]) -> list[Target]:
    switches = {entity for gate in gates for entity in gate.switches}
    targets = []
    for device in devices:
        if device.entity in switches and device.shootable:
            targets.append(Target(device.entity, device.movers[0].solid, True))
        elif device.sensor is not None and (device.entity in switches or _is_exit(device)):
            targets.append(Target(device.entity, device.sensor, False))
    return targets


def _is_exit(device: LogicEntity) -> bool:
    return isinstance(device, Landmark) and device.milestone is Milestone.EXIT


def _assemble(chart: Chart, reach: Reach, starts: list[int]) -> Navigation:
    reached, goals = reach.reached, reach.goals
    anchors = {index for goal in goals.values() for index in (goal.link.start, goal.link.end)}
    links = Thinning(chart, reached, anchors | set(starts)).links
    numbers = {index: number for number, index in enumerate(links)}
    ground = b"".join([pack("<3f", *spot.position.xyz()) for spot in chart.spots if reached[spot.index]])
    navigation = Navigation(chart.stage.gates, ground)
    for index, outgoing in links.items():
        navigation.add_node(
            chart.spots[index].position, chart.spots[index].flags | RETURNS * reach.returning[index]
        )
        navigation.nodes[-1].links.extend([_renumbered(link, numbers) for link in outgoing])
    for entity, goal in goals.items():
        navigation.goals[entity] = Goal(entity, goal.position, _renumbered(goal.link, numbers), goal.shot)
    return navigation


def _renumbered(link: Link, numbers: dict[int, int]) -> Link:
    return Link(link.kind, numbers[link.start], numbers[link.end], link.target, link.cost, link.gate)
