"""Serialisation of the navigation graph. The big tables are packed records, to be decoded in slices."""

from collections.abc import Callable
from struct import Struct as Record

from msgspec import Struct, msgpack

from overtick.geom.vec import Vec3
from overtick_server.bots.navigation.graph import EdgeCondition, Goal, NavEdge, NavGraph

_NODE = Record("<3dB")
_EDGE = Record("<B2I3dIi")
_SLICE = 256
_Point = tuple[float, float, float]


class _Tables(Struct, array_like=True):
    nodes: bytes
    edges: bytes
    conditions: list[tuple[int, _Point | None, int, list[int], int]]
    goals: list[tuple[int, _Point, bytes, bool]]
    ground: bytes


def encode(navigation: NavGraph) -> bytes:
    nodes, conditions, goals = navigation.nodes, navigation.conditions, navigation.goals.values()
    tables = _Tables(
        b"".join(_NODE.pack(*node.position.xyz(), node.flags) for node in nodes),
        b"".join(_pack(edge) for node in nodes for edge in node.edges),
        [
            (g.mover, None if g.offset is None else g.offset.xyz(), g.key, g.switches, g.needed)
            for g in conditions
        ],
        [(goal.entity, goal.position.xyz(), _pack(goal.edge), goal.shot) for goal in goals],
        navigation.ground,
    )
    return msgpack.encode(tables)


def decode(content: bytes, pause: Callable[[], None]) -> NavGraph:
    """Calls `pause` after each fraction of a millisecond's work. The content must be what `encode` gave."""
    tables = msgpack.decode(content, type=_Tables)
    conditions = [
        EdgeCondition(mover, None if offset is None else Vec3(*offset), key, switches, needed)
        for mover, offset, key, switches, needed in tables.conditions
    ]
    navigation = NavGraph(conditions, tables.ground)
    for count, (x, y, z, flags) in enumerate(_NODE.iter_unpack(tables.nodes)):
        navigation.add_node(Vec3(x, y, z), flags)
        if count % _SLICE == 0:
            pause()
    for start in range(0, len(tables.edges), _EDGE.size):
        edge = _unpack(tables.edges, start)
        navigation.nodes[edge.start].edges.append(edge)
        if start % (_SLICE * _EDGE.size) == 0:
            pause()
    for entity, position, packed, shot in tables.goals:
        navigation.goals[entity] = Goal(entity, Vec3(*position), _unpack(packed, 0), shot)
    return navigation


def _pack(edge: NavEdge) -> bytes:
    return _EDGE.pack(edge.kind, edge.start, edge.end, *edge.target.xyz(), edge.cost, edge.condition)


def _unpack(table: bytes, start: int) -> NavEdge:
    kind, first, last, x, y, z, cost, condition = _EDGE.unpack_from(table, start)
    return NavEdge(kind, first, last, Vec3(x, y, z), cost, condition)
