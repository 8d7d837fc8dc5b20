"""Pose quantisation: each remote actor's position, angles and flags in eleven bytes.

The server keeps the same encoded poses for lag compensation, and both ends blend them with the same function.
So a shot is tested against exactly the hitboxes that the shooter saw.
"""

from __future__ import annotations

from struct import Struct
from typing import Final

from mypy_extensions import mypyc_attr

from overtick.geom.angles import PITCH_MAX, TURN, turn_between
from overtick.geom.vec import ZERO, Vec3
from overtick.net.wire import MalformedError
from overtick.sim.components import AIR, SWIMMING, Body, Hitbox
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.space import Space
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World

CROUCHED: Final = 1
GROUNDED: Final = 2
SWIMS: Final = 4
DEAD: Final = 8
PROTECTED: Final = 16
SHIELDED: Final = 32
OVERDRIVEN: Final = 64
RIDING: Final = 128
_TELEPORTS: Final = 0x700  # The low three bits of the actor's teleport count.
_FLAGS: Final = 0x7FF
WITHHELD: Final = 0x800  # It is no bit on the wire: see `withheld_pose`.

POSE_BYTES: Final = 11
_POSE: Final = Struct(">BHHHI")
_MOVER: Final = Struct(">H")
_STEPS: Final = 65535
_BORDER: Final = 1024.0  # Players can fly and fall beyond the outermost brush.


@mypyc_attr(acyclic=True)
class Pose(Hitbox):
    """One actor's pose. While `mover` is set, `position` is relative to it; `blend` makes it absolute."""

    def __init__(self, entity: int, position: Vec3, yaw: int, pitch: int, weapon: int, flags: int) -> None:
        super().__init__(entity, position, bool(flags & CROUCHED))
        self.yaw = yaw
        self.pitch = pitch
        self.weapon: Final = weapon
        self.flags: Final = flags
        self.tick = 0
        self.mover = 0
        self.velocity = ZERO  # `blend` sets this, in units a second.

    def has(self, flag: int) -> bool:
        return bool(self.flags & flag)

    def continues(self, earlier: Pose) -> bool:
        """Whether the actor neither teleported nor respawned between the two poses."""
        return (self.flags ^ earlier.flags) & _TELEPORTS == 0


class EncodedPoses:
    """One tick's poses, kept as bytes until one is needed. Raises MalformedError if the data is cut short."""

    def __init__(self, tick: int, data: bytes) -> None:
        self.tick: Final = tick
        self.data: Final = data
        self.starts: Final[dict[int, int]] = {}  # The offset of each entity's pose in `data`.
        at = 0
        while at + POSE_BYTES <= len(data):
            self.starts[data[at]] = at
            at += POSE_BYTES + (2 if data[at + POSE_BYTES - 1] & RIDING else 0)
        if at != len(data):
            raise MalformedError("a pose that is cut short")


class PoseCodec:
    """Encodes and decodes poses. Each axis is quantised to sixteen bits over the bounds of one level."""

    def __init__(self, world: World) -> None:
        self._low: Final = world.mins - Vec3(_BORDER, _BORDER, _BORDER)
        self._step: Final = (world.maxs - world.mins + Vec3(_BORDER, _BORDER, _BORDER) * 2.0) * (1.0 / _STEPS)

    def encode(self, world: World, body: Body) -> bytes:
        vitals, tick = world.vitals[body.entity], world.tick
        mover = world.space.movers_by_entity.get(body.ground)
        flags = (
            (CROUCHED if body.crouched else 0)
            | (GROUNDED if body.ground != AIR else 0)
            | (SWIMS if body.depth >= SWIMMING else 0)
            | (0 if vitals.alive() else DEAD)
            | (PROTECTED if tick < vitals.protected_until else 0)
            | (SHIELDED if tick < vitals.shield_until else 0)
            | (OVERDRIVEN if tick < vitals.overdrive_until else 0)
            | (0 if mover is None else RIDING)
            | (body.teleports << 8 & _TELEPORTS)
        )
        yaw, pitch = (body.yaw + 32) >> 6 & 1023, (body.pitch + 64 >> 7) + 128
        bits = yaw << 22 | pitch << 14 | world.inventories[body.entity].weapon << 11 | flags
        at = body.position if mover is None else body.position - mover.offset
        low, step = self._low, self._step
        x, y = _quantize(at.x - low.x, step.x), _quantize(at.y - low.y, step.y)
        encoded = _POSE.pack(body.entity, x, y, _quantize(at.z - low.z, step.z), bits)
        return encoded if mover is None else encoded + _MOVER.pack(mover.entity - FIRST_PLACED)

    def decode(self, poses: EncodedPoses, entity: int) -> Pose:
        data, at = poses.data, poses.starts[entity]
        low, step = self._low, self._step
        x, y, z = _read_u16(data, at + 1), _read_u16(data, at + 3), _read_u16(data, at + 5)
        position = Vec3(low.x + x * step.x, low.y + y * step.y, low.z + z * step.z)
        bits = _read_u16(data, at + 7) << 16 | _read_u16(data, at + 9)
        pitch = max(-PITCH_MAX, ((bits >> 14 & 255) - 128) * 128)
        flags = bits & _FLAGS | (WITHHELD if bits & DEAD and x == 0 and y == 0 and z == 0 else 0)
        pose = Pose(entity, position, bits >> 22 << 6, pitch, bits >> 11 & 7, flags)
        pose.tick = poses.tick
        if bits & RIDING:
            pose.mover = FIRST_PLACED + _read_u16(data, at + POSE_BYTES)
        return pose


def withheld_pose(body: Body) -> bytes:
    """Says that the fog of war now hides this actor.

    To a client that knows nothing of the fog, the actor has died and been teleported far below the level.
    """
    return _POSE.pack(body.entity, 0, 0, 0, 128 << 14 | (body.teleports + 4 << 8 & _TELEPORTS) | DEAD)


def blend(before: Pose, after: Pose, tick: float, space: Space, alpha: float) -> Pose:
    """Interpolates between two poses, or extrapolates a little past the second.

    An actor who rides a mover is placed where that mover is at `alpha` of the way through its tick. The
    resulting velocity is zero if the actor got on or off a mover between the poses.
    """
    span = float(after.tick - before.tick)
    if span <= 0.0 or not after.continues(before):
        before = after = after if tick >= after.tick else before
        span = 1.0
    share = max(0.0, (tick - before.tick) / span)
    start, end = _absolute(before, space, alpha), _absolute(after, space, alpha)
    state = after if share >= 1.0 else before
    turned = min(share, 1.0)
    yaw = (before.yaw + int(turn_between(before.yaw, after.yaw) * turned)) & (TURN - 1)
    pitch = before.pitch + int((after.pitch - before.pitch) * turned)
    pose = Pose(state.entity, start.lerp(end, share), yaw, pitch, state.weapon, state.flags)
    if before.mover == after.mover:
        rate = TICK_RATE / span
        pose.velocity = Vec3((end.x - start.x) * rate, (end.y - start.y) * rate, (end.z - start.z) * rate)
    return pose


def _absolute(pose: Pose, space: Space, alpha: float) -> Vec3:
    mover = space.movers_by_entity.get(pose.mover) if pose.mover else None
    return pose.position if mover is None else pose.position + mover.previous_offset.lerp(mover.offset, alpha)


def _quantize(distance: float, step: float) -> int:
    return max(0, min(_STEPS, int(distance / step + 0.5)))


def _read_u16(data: bytes, at: int) -> int:
    return data[at] << 8 | data[at + 1]
