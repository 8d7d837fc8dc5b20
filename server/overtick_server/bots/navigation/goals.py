"""Navigation goals: finds the edge that touches each item, flag, switch and exit, or gives a shot at it."""

from typing import Final

from overtick.geom.contents import MASK_SHOT, TRIGGER
from overtick.geom.ranking import INDEX_MASK, rank
from overtick.geom.solid import Solid
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import EYE_HEIGHT, MAXS, MINS
from overtick.sim.space import NOBODY
from overtick_server.bots.navigation.graph import Goal, NavEdge
from overtick_server.bots.navigation.kinds import IN_WATER, RUN_JUMP, WALK
from overtick_server.bots.navigation.samples import NavSamples, SampleNode
from overtick_server.bots.navigation.terrain import BLOCKED

_WALK_REACH: Final = 96.0
_SHOT_REACH: Final = 512.0
_PRESS: Final = 5.0  # Aiming this far into a button makes a bot walk right up to it.
_TRIES_MAX: Final = 24
_SHOTS_MAX: Final = 400


class GoalVolume:
    """The volume that a player must touch, or must hit with a shot if `shot` is set."""

    def __init__(self, entity: int, sensor: Solid, shot: bool) -> None:
        self.entity: Final = entity
        self.sensor: Final = sensor
        self.shot: Final = shot
        self.middle: Final = sensor.mins.lerp(sensor.maxs, 0.5)

    def is_touched(self, position: Vec3) -> bool:
        return self.sensor.overlaps(position, MINS, MAXS, TRIGGER)


def find_goal(samples: NavSamples, target: GoalVolume, usable: list[bool]) -> Goal | None:
    """The goal with the best final edge from one of the usable nodes, or None if it is out of reach."""
    reach = _SHOT_REACH if target.shot else _WALK_REACH
    low, high = target.sensor.mins, target.sensor.maxs
    near = [
        node for node in samples.around(low, high, reach) if low.z - reach < node.position.z < high.z + reach
    ]
    keys = [rank(node.position.distance(target.middle), node.index) for node in near if usable[node.index]]
    nodes = [samples.nodes[key & INDEX_MASK] for key in sorted(keys)]
    if target.shot:
        edge = _by_shot(samples, target, nodes[:_SHOTS_MAX])
    else:
        edge = _on_foot(samples, target, nodes) or _in_flight(samples, target, usable)
        edge = edge or _by_jump(samples, target, nodes[:_TRIES_MAX])
    return None if edge is None else Goal(target.entity, target.middle, edge, target.shot)


def _on_foot(samples: NavSamples, target: GoalVolume, nodes: list[SampleNode]) -> NavEdge | None:
    # A big trigger can be touched far from its middle, so a node inside it is always tried.
    for node in nodes[:_TRIES_MAX] + [node for node in nodes if target.is_touched(node.position)][:1]:
        samples.pose(node.stop, node.position)
        if node.flags & IN_WATER:
            probe = samples.terrain.swim(node.position, target.middle)
        else:
            probe = samples.terrain.walk(node.position, target.middle)
        if target.is_touched(probe.end):
            push = _PRESS if probe.outcome == BLOCKED else 0.0
            return node.side_edge(WALK, probe.end.along((target.middle - probe.end).with_z(0.0).unit(), push))
        if target.is_touched(node.position):
            return node.side_edge(WALK, node.position)
    return None


def _in_flight(samples: NavSamples, target: GoalVolume, usable: list[bool]) -> NavEdge | None:
    """Of the simulated flights that touch the volume, the one that passes nearest to its middle."""
    best: NavEdge | None = None
    nearest = 0.0
    for edge, path in samples.flights:
        if usable[edge.start] and usable[edge.end] and path[0].distance(target.middle) < 8.0 * len(path):
            for position in path:
                distance = position.distance(target.middle)
                if (best is None or distance < nearest) and target.is_touched(position):
                    best, nearest = edge, distance
    return best


def _by_jump(samples: NavSamples, target: GoalVolume, nodes: list[SampleNode]) -> NavEdge | None:
    for node in nodes:
        samples.pose(node.stop, node.position)
        edge = node.side_edge(RUN_JUMP, samples.terrain.walk(node.position, target.middle).end)
        move = samples.simulator.attempt(node.position, RUN_JUMP, edge.target, node.stop)
        if move is not None and any(target.is_touched(position) for position in move.path):
            return edge
    return None


def _by_shot(samples: NavSamples, target: GoalVolume, nodes: list[SampleNode]) -> NavEdge | None:
    for node in nodes:
        samples.pose(None, node.position)
        eye = node.position.raised(EYE_HEIGHT)
        shot = samples.terrain.space.trace(eye, target.middle, ZERO, ZERO, MASK_SHOT, NOBODY)
        # An enemy's post is empty while routes are found, so a shot at it meets nothing.
        if (shot.entity == target.entity or shot.fraction == 1.0) and eye.distance(shot.end) > 48.0:
            return node.side_edge(WALK, node.position)
    return None
