"""Tracks: an actor's state in every tick, as the errors of a prediction, which are mostly 0."""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64, u8

from overtick.geom.angles import PITCH_MAX, TURN, turn_between
from overtick.geom.vec import Vec3
from overtick.net.wire import MalformedError
from overtick.protocol.poses import Pose, mover_under, pose_flags
from overtick.protocol.statuses import Status
from overtick.sim.command import Aim
from overtick.sim.components import Pawn
from overtick.sim.world import World

# The fields of a sample. Those before FLAGS are predicted to keep their speed, and the rest their value.
X: Final = 0
Y: Final = 1
Z: Final = 2
YAW: Final = 3
PITCH: Final = 4
FLAGS: Final = 5
HEALTH: Final = 6
ARMOR: Final = 7
LAG: Final = 8
AIM_YAW: Final = 9
AIM_PITCH: Final = 10
EYE_X: Final = 11
EYE_Y: Final = 12
EYE_Z: Final = 13
AMMO: Final = 14  # One for each weapon.
WEAPON: Final = 22
OWNED: Final = 23
MOVER: Final = 24
KEYS: Final = 25
SHIELD: Final = 26
OVERDRIVE: Final = 27
FIELDS: Final = 28

AIMED: Final = 0x1000  # A flag beside those of a pose: the fields from LAG to EYE_Z are this tick's shot's.
STEPS: Final = 16.0  # To a unit.
_POSE_FLAGS: Final = 0x7FF
_VALUE_MAX: Final = 1 << 30


class TrackWriter:
    """Takes one actor's samples, from `first_tick` on."""

    def __init__(self, actor: int, first_tick: int) -> None:
        self.actor: Final = actor
        self.first_tick: Final = first_tick
        self.ticks = 0
        self._out: Final = BytesWriter()
        self._now: Final = vec[i64]([0] * FIELDS)
        self._predicted: Final = vec[i64]([0] * FIELDS)
        self._before: Final = vec[i64]([0] * FLAGS)

    def add(self, world: World, pawn: Pawn) -> None:
        self._sample(world, pawn)
        now, predicted, before, out = self._now, self._predicted, self._before, self._out
        changed: i64 = 0
        field: i64
        for field in range(i64(FIELDS)):
            if now[field] != predicted[field]:
                changed |= i64(1) << field
        _write_varint(out, changed)
        field = 0
        while changed:
            if changed & 1:
                error = now[field] - predicted[field]
                _write_varint(out, error << 1 ^ error >> 63)
                predicted[field] = now[field]
            changed >>= 1
            field += 1
        for field in range(i64(FLAGS)):
            if self.ticks:
                predicted[field] += now[field] - before[field]
            before[field] = now[field]
        self.ticks += 1

    def samples(self) -> bytes:
        return self._out.getvalue()

    def _sample(self, world: World, pawn: Pawn) -> None:
        now, body, vitals, inventory = self._now, pawn.body, pawn.vitals, pawn.inventory
        mover, aim = mover_under(world, body), pawn.shot
        at = body.position if mover is None else body.position - mover.offset
        now[X], now[Y], now[Z] = _steps(at.x), _steps(at.y), _steps(at.z)
        now[YAW] += turn_between(int(now[YAW]) & (TURN - 1), body.yaw)  # It never wraps, or it would jump.
        now[PITCH], now[FLAGS] = body.pitch, pose_flags(world, pawn) | (0 if aim is None else AIMED)
        now[HEALTH], now[ARMOR], now[KEYS], now[LAG] = vitals.health, vitals.armor, vitals.keys, pawn.view_lag
        now[WEAPON], now[OWNED] = inventory.weapon, inventory.owned
        now[MOVER] = 0 if mover is None else mover.entity
        now[SHIELD] = max(0, vitals.shield_until - self.first_tick)
        now[OVERDRIVE] = max(0, vitals.overdrive_until - self.first_tick)
        for weapon, ammo in enumerate(inventory.ammo):
            now[AMMO + weapon] = ammo
        if aim is not None:
            pawn.shot, eye = None, aim.eye - body.eye()
            now[AIM_YAW], now[AIM_PITCH] = turn_between(body.yaw, aim.yaw), aim.pitch - body.pitch
            now[EYE_X], now[EYE_Y], now[EYE_Z] = _steps(eye.x), _steps(eye.y), _steps(eye.z)


class TrackReader:
    """All the samples of a track. Raises MalformedError if they cannot be read."""

    def __init__(self, actor: int, first_tick: int, ticks: int, data: bytes) -> None:
        self.actor: Final = actor
        self.first_tick: Final = first_tick
        self._data: Final = data
        self._at: i64 = 0
        self._values: Final = vec[i64]([0] * (ticks * FIELDS))
        values = self._values
        row: i64
        field: i64
        for row in range(i64(0), i64(ticks * FIELDS), FIELDS):
            changed = self._read_varint()
            for field in range(i64(FIELDS)):
                value: i64 = values[row + field - FIELDS] if row else 0
                if field < FLAGS and row > FIELDS:
                    value += value - values[row + field - 2 * FIELDS]
                if changed >> field & 1:
                    error = self._read_varint()
                    value += error >> 1 ^ -(error & 1)
                if not -_VALUE_MAX <= value <= _VALUE_MAX:
                    raise MalformedError("a track that is out of range")
                values[row + field] = value

    def value(self, tick: int, field: int) -> int:
        return int(self._values[(tick - self.first_tick) * FIELDS + field])

    def pose(self, tick: int) -> Pose:
        yaw, pitch = (
            self.value(tick, YAW) & (TURN - 1),
            max(-PITCH_MAX, min(PITCH_MAX, self.value(tick, PITCH))),
        )
        flags, weapon = self.value(tick, FLAGS) & _POSE_FLAGS, self.value(tick, WEAPON) & 7
        pose = Pose(self.actor, self._vector(tick, X), yaw, pitch, weapon, flags)
        pose.tick, pose.mover = tick, self.value(tick, MOVER)
        return pose

    def status(self, tick: int) -> Status:
        return Status(
            self.actor,
            self.value(tick, HEALTH),
            self.value(tick, ARMOR),
            self.value(tick, WEAPON) & 7,
            self.value(tick, OWNED) & 255,
            self.first_tick + self.value(tick, SHIELD),
            self.first_tick + self.value(tick, OVERDRIVE),
            tuple([self.value(tick, AMMO + weapon) for weapon in range(8)]),
        )

    def shot(self, tick: int) -> Aim | None:
        """The aim of a shot in this tick. Its angles and its eye are relative to those of the pose."""
        if not self.value(tick, FLAGS) & AIMED:
            return None
        yaw, pitch = self.value(tick, AIM_YAW), self.value(tick, AIM_PITCH)
        return Aim(yaw, pitch, 0, self.value(tick, LAG), self._vector(tick, EYE_X))

    def _vector(self, tick: int, first: int) -> Vec3:
        x, y, z = self.value(tick, first), self.value(tick, first + 1), self.value(tick, first + 2)
        return Vec3(x / STEPS, y / STEPS, z / STEPS)

    def _read_varint(self) -> i64:
        value: i64 = 0
        shift: i64 = 0
        while shift < 42 and self._at < len(self._data):
            byte: i64 = self._data[self._at]
            value |= (byte & 127) << shift
            self._at += 1
            shift += 7
            if byte < 128:
                return value
        raise MalformedError("a track that is cut short")


def _steps(units: float) -> i64:
    return i64(units * STEPS + (0.5 if units > 0.0 else -0.5))


def _write_varint(out: BytesWriter, value: i64) -> None:
    while value > 127:
        out.append(u8(value & 127 | 128))
        value >>= 7
    out.append(u8(value))
