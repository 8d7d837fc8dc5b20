"""Navigation graph generation: samples a level, finds the goals, and simplifies the samples to waypoints."""

from collections.abc import Callable
from struct import pack

from overtick.maps.level import Level
from overtick.sim.components import MAXS, MINS
from overtick.sim.enemies import SPECIES_BY_KIND
from overtick.sim.events import Milestone
from overtick.sim.items import KIND_BY_NAME
from overtick.sim.map_logic.entity import LogicEntity, box_sensor
from overtick.sim.map_logic.system import MapLogic
from overtick.sim.map_logic.triggers import MilestoneTrigger
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.modes.spawning import SPAWNING_TEAMS, spawn_points
from overtick.sim.pickups import REACH, resting_place
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.rules import ModeName, Rules
from overtick.sim.traits import Traits
from overtick.sim.world import World
from overtick_server.bots.navigation.goals import GoalVolume
from overtick_server.bots.navigation.graph import EdgeCondition, Goal, NavEdge, NavGraph
from overtick_server.bots.navigation.kinds import CAN_RETURN, ROCKET_JUMP, STRAFE_JUMP
from overtick_server.bots.navigation.reachability import Reachability
from overtick_server.bots.navigation.sampler import NavSampler
from overtick_server.bots.navigation.samples import NavSamples
from overtick_server.bots.navigation.simplifier import GraphSimplifier
from overtick_server.bots.navigation.trick_jumps import TrickJumps

_SAMPLING_SHARE = 0.85
_NODES_PER_BRUSH = 8  # An estimate that only the progress bar uses.


def build_navigation(level: Level, mode: ModeName, report: Callable[[float], None]) -> NavGraph:
    """Calls `report` now and then with the share of the work that is done."""
    world = World(level, Rules(mode), traits_of(mode))
    map_logic = MapLogic(world)
    items = _item_targets(world)
    samples = NavSamples(world, map_logic.entities)
    targets = items + _logic_targets(map_logic.entities, samples.poser.conditions)

    sampler = NavSampler(samples)
    spawns = [spawn for team in SPAWNING_TEAMS for spawn in spawn_points(level, world.traits, team)]
    start_nodes = [sampler.start_at(spawn.position) for spawn in spawns]
    starts = [node.index for node in start_nodes if node is not None]
    expected = _NODES_PER_BRUSH * level.brush_count + 1
    tricks = _tricks(samples, level, world.traits)
    while True:
        sampler.flood_fill(lambda explored: report(_SAMPLING_SHARE * explored / (explored + expected / 2)))
        reach = Reachability(level, samples, starts, targets)
        if len(reach.goals) == len(targets) or not any(trick.explore(sampler.frontier) for trick in tricks):
            break

    report(_SAMPLING_SHARE)
    navigation = _assemble(samples, reach, starts)
    report(1.0)
    return navigation


def _tricks(samples: NavSamples, level: Level, traits: Traits) -> list[TrickJumps]:
    """The trick jumps to try, easiest first, while a goal is out of reach. Only platforming uses them."""
    kinds = [STRAFE_JUMP, ROCKET_JUMP] if level.of_kind("weapon_rocket", traits.map_mode) else [STRAFE_JUMP]
    return [TrickJumps(samples, kind) for kind in kinds if traits.platforming]


def _item_targets(world: World) -> list[GoalVolume]:
    targets = []
    for entity in world.level.entities:
        is_item = entity.kind in KIND_BY_NAME or entity.kind.startswith("item_flag")
        if is_item and entity.in_mode(world.traits.map_mode):
            middle = resting_place(world, entity)
            sensor = box_sensor(middle - REACH, middle + REACH)
            targets.append(GoalVolume(FIRST_PLACED + entity.index, sensor, False))
    return targets


def _logic_targets(logic_entities: list[LogicEntity], conditions: list[EdgeCondition]) -> list[GoalVolume]:
    switches = {entity for condition in conditions for entity in condition.switches}
    targets = []
    for logic in logic_entities:
        if logic.entity in switches and logic.shootable:
            targets.append(GoalVolume(logic.entity, logic.movers[0].solid, True))
        elif logic.entity in switches and logic.parts[0].kind in SPECIES_BY_KIND:
            post = logic.parts[0].origin
            targets.append(GoalVolume(logic.entity, box_sensor(post + MINS, post + MAXS), True))
        elif logic.sensor is not None and (logic.entity in switches or _is_exit(logic)):
            targets.append(GoalVolume(logic.entity, logic.sensor, False))
    return targets


def _is_exit(logic: LogicEntity) -> bool:
    return isinstance(logic, MilestoneTrigger) and logic.milestone is Milestone.EXIT


def _assemble(samples: NavSamples, reach: Reachability, starts: list[int]) -> NavGraph:
    reached, goals = reach.reached, reach.goals
    anchors = {index for goal in goals.values() for index in (goal.edge.start, goal.edge.end)}
    edges = GraphSimplifier(samples, reached, anchors | set(starts)).edges
    numbers = {index: number for number, index in enumerate(edges)}
    ground = b"".join([pack("<3f", *node.position.xyz()) for node in samples.nodes if reached[node.index]])
    navigation = NavGraph(samples.poser.conditions, ground)
    for index, outgoing in edges.items():
        node = samples.nodes[index]
        navigation.add_node(node.position, node.flags | CAN_RETURN * reach.returning[index])
        navigation.nodes[-1].edges.extend([_renumbered(edge, numbers) for edge in outgoing])
    for entity, goal in goals.items():
        navigation.goals[entity] = Goal(entity, goal.position, _renumbered(goal.edge, numbers), goal.shot)
    return navigation


def _renumbered(edge: NavEdge, numbers: dict[int, int]) -> NavEdge:
    return NavEdge(edge.kind, numbers[edge.start], numbers[edge.end], edge.target, edge.cost, edge.condition)
