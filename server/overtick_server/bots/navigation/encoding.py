"""A navigation as bytes. The big tables are packed records, so they can be read a slice at a time."""

from collections.abc import Callable
from struct import Struct as Record

from msgspec import Struct, msgpack

from overtick.geom.vec import Vec3
from overtick_server.bots.navigation.graph import Gate, Goal, Link, Navigation

_NODE = Record("<3dB")
_LINK = Record("<B2I3dIi")
_SLICE = 256
_Point = tuple[float, float, float]


class _Tables(Struct, array_like=True):
    nodes: bytes
    links: bytes
    gates: list[tuple[int, _Point | None, int, list[int], int]]
    goals: list[tuple[int, _Point, bytes, bool]]
    ground: bytes


def encode(navigation: Navigation) -> bytes:
    nodes, gates, goals = navigation.nodes, navigation.gates, navigation.goals.values()
    tables = _Tables(
        b"".join(_NODE.pack(*node.position.xyz(), node.flags) for node in nodes),
        b"".join(_pack(link) for node in nodes for link in node.links),
        [(g.mover, None if g.offset is None else g.offset.xyz(), g.key, g.switches, g.needed) for g in gates],
        [(goal.entity, goal.position.xyz(), _pack(goal.link), goal.shot) for goal in goals],
        navigation.ground,
    )
    return msgpack.encode(tables)


def decode(content: bytes, pause: Callable[[], None]) -> Navigation:
    """Calls `pause` after each fraction of a millisecond's work. The content must be what `encode` gave."""
    tables = msgpack.decode(content, type=_Tables)
    gates = [
        Gate(mover, None if offset is None else Vec3(*offset), key, switches, needed)
        for mover, offset, key, switches, needed in tables.gates
    ]
    navigation = Navigation(gates, tables.ground)
    for count, (x, y, z, flags) in enumerate(_NODE.iter_unpack(tables.nodes)):
        navigation.add_node(Vec3(x, y, z), flags)
        if count % _SLICE == 0:
            pause()
    for start in range(0, len(tables.links), _LINK.size):
        link = _unpack(tables.links, start)
        navigation.nodes[link.start].links.append(link)
        if start % (_SLICE * _LINK.size) == 0:
            pause()
    for entity, position, packed, shot in tables.goals:
        navigation.goals[entity] = Goal(entity, Vec3(*position), _unpack(packed, 0), shot)
    return navigation


def _pack(link: Link) -> bytes:
    return _LINK.pack(link.kind, link.start, link.end, *link.target.xyz(), link.cost, link.gate)


def _unpack(table: bytes, start: int) -> Link:
    kind, first, last, x, y, z, cost, gate = _LINK.unpack_from(table, start)
    return Link(kind, first, last, Vec3(x, y, z), cost, gate)
