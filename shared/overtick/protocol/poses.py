"""Other actors as clients see them: coarse, absolute records of eleven bytes.

The server keeps the same poses for its rewind, and both ends blend them with the same function, so a
shot is judged against the very boxes that the shooter saw.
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
_TELEPORTS: Final = 0x700  # The low three bits of the count.
_FLAGS: Final = 0x7FF

POSE_BYTES: Final = 11
_RECORD: Final = Struct(">BHHHI")
_MOVER: Final = Struct(">H")
_STEPS: Final = 65535
_BORDER: Final = 1024.0  # Players can fly and fall beyond the outermost brush.


@mypyc_attr(acyclic=True)
class Pose(Hitbox):
    """While `mover` is set, `position` is relative to that mover; `blend` makes it absolute."""

    def __init__(self, entity: int, position: Vec3, yaw: int, pitch: int, weapon: int, flags: int) -> None:
        super().__init__(entity, position, bool(flags & CROUCHED))
        self.yaw = yaw
        self.pitch = pitch
        self.weapon: Final = weapon
        self.flags: Final = flags
        self.tick = 0
        self.mover = 0
        self.velocity = ZERO  # Set by `blend`, in units a second, a mover's own motion aside.

    def has(self, flag: int) -> bool:
        return bool(self.flags & flag)

    def continues(self, earlier: Pose) -> bool:
        """False across a teleport or a respawn."""
        return (self.flags ^ earlier.flags) & _TELEPORTS == 0


class EncodedPoses:
    """One tick's records, left as bytes until one is asked for. Raises MalformedError."""

    def __init__(self, tick: int, data: bytes) -> None:
        self.tick: Final = tick
        self.data: Final = data
        self.starts: Final[dict[int, int]] = {}  # By entity.
        at = 0
        while at + POSE_BYTES <= len(data):
            self.starts[data[at]] = at
            at += POSE_BYTES + (2 if data[at + POSE_BYTES - 1] & RIDING else 0)
        if at != len(data):
            raise MalformedError("a pose that is cut short")


class PoseCodec:
    """Spreads sixteen bits an axis over one level."""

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
        record = _RECORD.pack(
            body.entity,
            _steps(at.x - low.x, step.x),
            _steps(at.y - low.y, step.y),
            _steps(at.z - low.z, step.z),
            bits,
        )
        return record if mover is None else record + _MOVER.pack(mover.entity - FIRST_PLACED)

    def decode(self, records: EncodedPoses, entity: int) -> Pose:
        data, at = records.data, records.starts[entity]
        low, step = self._low, self._step
        position = Vec3(
            low.x + _short(data, at + 1) * step.x,
            low.y + _short(data, at + 3) * step.y,
            low.z + _short(data, at + 5) * step.z,
        )
        bits = _short(data, at + 7) << 16 | _short(data, at + 9)
        pitch = max(-PITCH_MAX, ((bits >> 14 & 255) - 128) * 128)
        pose = Pose(entity, position, bits >> 22 << 6, pitch, bits >> 11 & 7, bits & _FLAGS)
        pose.tick = records.tick
        if bits & RIDING:
            pose.mover = FIRST_PLACED + _short(data, at + POSE_BYTES)
        return pose


def blend(before: Pose, after: Pose, tick: float, space: Space, alpha: float) -> Pose:
    """The pose at a tick between two, or a little past the second. Movers stand `alpha` into their tick."""
    span = float(after.tick - before.tick)
    if span <= 0.0 or not after.continues(before):
        before = after = after if tick >= after.tick else before
        span = 1.0
    share = max(0.0, (tick - before.tick) / span)
    start, end = _absolute(before, space, alpha), _absolute(after, space, alpha)
    state = after if share >= 1.0 else before
    turned = min(share, 1.0)
    pose = Pose(
        state.entity,
        start.lerp(end, share),
        (before.yaw + int(turn_between(before.yaw, after.yaw) * turned)) & (TURN - 1),
        before.pitch + int((after.pitch - before.pitch) * turned),
        state.weapon,
        state.flags,
    )
    if before.mover == after.mover:
        rate = TICK_RATE / span
        pose.velocity = Vec3((end.x - start.x) * rate, (end.y - start.y) * rate, (end.z - start.z) * rate)
    return pose


def _absolute(pose: Pose, space: Space, alpha: float) -> Vec3:
    mover = space.movers_by_entity.get(pose.mover) if pose.mover else None
    return pose.position if mover is None else pose.position + mover.previous_offset.lerp(mover.offset, alpha)


def _steps(distance: float, step: float) -> int:
    return max(0, min(_STEPS, int(distance / step + 0.5)))


def _short(data: bytes, at: int) -> int:
    return data[at] << 8 | data[at + 1]
