"""Pose quantisation: each remote actor's position, angles and flags in eleven bytes.

The server keeps the same encoded poses for lag compensation, and both ends blend them with the same function.
So a shot is tested against exactly the hitboxes that the shooter saw.
"""

from __future__ import annotations

from typing import Final

from librt.strings import BytesWriter, read_u16_be, write_u16_be
from mypy_extensions import i64, mypyc_attr

from overtick.geom.angles import PITCH_MAX, TURN, turn_between
from overtick.geom.vec import ZERO, Vec3
from overtick.net.wire import MalformedError
from overtick.sim.components import AIR, SWIMMING, Body, Hitbox, Pawn
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.space import Mover, Space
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
ABSENT: Final = -1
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


@mypyc_attr(acyclic=True)
class EncodedPoses:
    """One tick's poses, kept as bytes until one is needed. Raises MalformedError if the data is cut short.

    A pose is named by its offset in `data`, where its first byte is its entity.
    """

    def __init__(self, tick: int, data: bytes) -> None:
        self.tick: Final = tick
        self.data: Final = data
        at: i64 = 0
        while at + POSE_BYTES <= len(data):
            at = self.after(at)
        if at != len(data):
            raise MalformedError("a pose that is cut short")

    def after(self, at: i64) -> i64:
        return at + POSE_BYTES + (2 if self.data[at + POSE_BYTES - 1] & RIDING else 0)

    def is_riding(self, at: i64) -> bool:
        return self.after(at) > at + POSE_BYTES

    def find(self, entity: int) -> i64:
        """Returns the offset of the entity's pose, or ABSENT."""
        at: i64 = 0
        while at < len(self.data):
            if self.data[at] == entity:
                return at
            at = self.after(at)
        return ABSENT


class PoseCodec:
    """Encodes and decodes poses. Each axis is quantised to sixteen bits over the bounds of one level."""

    def __init__(self, world: World) -> None:
        self._low: Final = world.mins - Vec3(_BORDER, _BORDER, _BORDER)
        self._step: Final = (world.maxs - world.mins + Vec3(_BORDER, _BORDER, _BORDER) * 2.0) * (1.0 / _STEPS)

    def encode(self, world: World, pawn: Pawn) -> bytes:
        body, flags = pawn.body, pose_flags(world, pawn)
        mover = mover_under(world, body)
        yaw, pitch = (body.yaw + 32) >> 6 & 1023, (body.pitch + 64 >> 7) + 128
        at = body.position if mover is None else body.position - mover.offset
        low, step = self._low, self._step
        out = BytesWriter()
        out.append(body.entity)
        write_u16_be(out, _quantize(at.x - low.x, step.x))
        write_u16_be(out, _quantize(at.y - low.y, step.y))
        write_u16_be(out, _quantize(at.z - low.z, step.z))
        _write_bits(out, yaw, pitch, pawn.inventory.weapon, flags)
        if mover is not None:
            write_u16_be(out, mover.entity - FIRST_PLACED)
        return out.getvalue()

    def position(self, poses: EncodedPoses, at: i64) -> Vec3:
        data, low, step = poses.data, self._low, self._step
        x, y, z = _read_u16(data, at + 1), _read_u16(data, at + 3), _read_u16(data, at + 5)
        return Vec3(low.x + x * step.x, low.y + y * step.y, low.z + z * step.z)

    def decode(self, poses: EncodedPoses, at: i64) -> Pose:
        data, position = poses.data, self.position(poses, at)
        angles, bits = _read_u16(data, at + 7), _read_u16(data, at + 9)
        pitch = max(-PITCH_MAX, (((angles & 63) << 2 | bits >> 14) - 128) * 128)
        flags = bits & _FLAGS | (WITHHELD if bits & DEAD and position == self._low else 0)
        pose = Pose(data[at], position, angles >> 6 << 6, pitch, bits >> 11 & 7, flags)
        pose.tick = poses.tick
        if bits & RIDING:
            pose.mover = FIRST_PLACED + _read_u16(data, at + POSE_BYTES)
        return pose


def mover_under(world: World, body: Body) -> Mover | None:
    return world.space.movers_by_entity.get(body.ground) if body.ground >= FIRST_PLACED else None


def pose_flags(world: World, pawn: Pawn) -> int:
    body, vitals, tick = pawn.body, pawn.vitals, world.tick
    return (
        (CROUCHED if body.crouched else 0)
        | (GROUNDED if body.ground != AIR else 0)
        | (SWIMS if body.depth >= SWIMMING else 0)
        | (0 if vitals.alive() else DEAD)
        | (PROTECTED if tick < vitals.protected_until else 0)
        | (SHIELDED if tick < vitals.shield_until else 0)
        | (OVERDRIVEN if tick < vitals.overdrive_until else 0)
        | (0 if mover_under(world, body) is None else RIDING)
        | (body.teleports << 8 & _TELEPORTS)
    )


def withheld_pose(pose: bytes) -> bytes:
    """Says that the fog of war now hides the actor of this encoded pose.

    To a client that knows nothing of the fog, the actor has died and been teleported far below the level.
    """
    out = BytesWriter()
    out.append(pose[0])
    out.write(bytes(6))
    _write_bits(out, 0, 128, 0, (_read_u16(pose, 9) + (4 << 8) & _TELEPORTS) | DEAD)
    return out.getvalue()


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


def _write_bits(out: BytesWriter, yaw: int, pitch: int, weapon: int, flags: int) -> None:
    write_u16_be(out, yaw << 6 | pitch >> 2)
    write_u16_be(out, (pitch & 3) << 14 | weapon << 11 | flags)


def _read_u16(data: bytes, at: i64) -> int:
    return int(read_u16_be(data, at))
