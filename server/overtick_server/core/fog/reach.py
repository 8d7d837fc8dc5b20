"""Reachability: the volumes that hold every place where a player's camera can be a short while from now."""

from math import inf, sqrt
from typing import Final

from overtick.geom.contents import MASK_LIQUID, MASK_PLAYER
from overtick.geom.polygon import bounds
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import AIR, EYE_HEIGHT, MAXS, MAXS_CROUCHED, MINS, Body
from overtick.sim.damage import KNOCKBACK, KNOCKBACK_DAMAGE_MAX, OVERDRIVE_FACTOR
from overtick.sim.map_logic.entity import LogicEntity, speed_of
from overtick.sim.map_logic.path_movers import BobbingPlatform
from overtick.sim.map_logic.volumes import JumpPad, Teleporter, TeleportExit
from overtick.sim.movement import GRAVITY, JUMP_SPEED, WATER_EXIT_SPEED
from overtick.sim.projectiles import position_at
from overtick.sim.replicated import Projectile
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.units import SUBTICKS_PER_MS, SUBTICKS_PER_TICK
from overtick.sim.weapons import MORTAR, PULSE, ROCKET, SWITCH_MS, WEAPONS, Weapon, usable
from overtick.sim.world import World
from overtick_server.core.fog.occluders import Occluders
from overtick_server.core.fog.shaft import Volume
from overtick_server.core.fog.terrain import highest_tread, lowest_ground

_RUN_SPEED_MAX: Final = 410.0  # Strafing on the ground settles at this.
_SPEED_GAIN: Final = 320.0  # The most that strafing in the air adds to a speed in a second.
_EYE_OVER_FEET: Final = EYE_HEIGHT - MINS.z + 8.0  # The camera is eased, and can be a little above the eye.
_EYE_OVER_FEET_MIN: Final = 4.0  # It trails a player who crouches up stairs.
_EYE_OVER_FEET_LANDED: Final = 20.0  # It dips after a landing.
_DEATH_CAMERA_REACH: Final = 104.0
_BLAST_DELAY_S: Final = 0.016  # A projectile starts at the eye, at least 16 units from any wall.
_SIDEWAYS_SHARE: Final = 0.9  # A blast always pushes partly upwards.
_SELF_PUSHING: Final = [ROCKET, MORTAR, PULSE]
_NO_EXITS: Final[list[TeleportExit]] = []
_EXITS_MAX: Final = 8
_GROWTH_MIN: Final = 0.5


class _Booster:
    """A box in which the map moves a player: a jump pad, a mover's path, a liquid or a teleporter.

    `speed` and `travel` bound that movement, sideways in x and upwards in z.
    """

    def __init__(self, mins: Vec3, maxs: Vec3, speed: Vec3, travel: Vec3, exits: list[TeleportExit]) -> None:
        self.mins: Final = mins - MAXS
        self.maxs: Final = maxs - MINS
        self.speed: Final = speed
        self.travel: Final = travel
        self.exits: Final = exits
        self.lowers = True


class _Extent:
    """How far a player's origin can get: sideways, up and down."""

    def __init__(self, radius: float, rise: float, drop: float) -> None:
        self.radius = radius
        self.rise = rise
        self.drop = drop

    def share_left(self, origin: Vec3, booster: _Booster) -> float:
        """The most of its time that a player has left on reaching the booster. Negative if they cannot."""
        mins, maxs = booster.mins, booster.maxs
        if origin.z + self.rise < mins.z or origin.z - self.drop > maxs.z:
            return -1.0
        gap_x = max(0.0, max(mins.x - origin.x, origin.x - maxs.x))
        gap_y = max(0.0, max(mins.y - origin.y, origin.y - maxs.y))
        return 1.0 - sqrt(gap_x * gap_x + gap_y * gap_y) / self.radius


class Reach:
    """It allows for all that a client can predict. The rest, such as a push, the server knows first."""

    def __init__(self, world: World, logics: list[LogicEntity], occluders: Occluders) -> None:
        self._world: Final = world
        self._occluders: Final = occluders
        self._boosters: Final = [booster for logic in logics for booster in _boosters_of(logic)]
        swim, far = Vec3(0.0, 0.0, WATER_EXIT_SPEED), Vec3(0.0, 0.0, 1e9)
        for brush in world.level.world.brushes:
            if brush.contents & MASK_LIQUID:
                self._boosters.append(_Booster(brush.mins, brush.maxs, swim, far, _NO_EXITS))

    def camera_volumes(self, body: Body, seconds: float) -> list[Volume]:
        """One round the player, and one for each teleporter's exit. With too many there are none."""
        is_alive = self._world.pawn(body.entity).vitals.alive()
        pushed = self._own_push(body, seconds) if is_alive else _DEATH_CAMERA_REACH / _SIDEWAYS_SHARE
        exits: list[TeleportExit] = []
        lift = max(0.0, body.velocity.z) + (JUMP_SPEED if body.ground != AIR else 0.0)
        pace = max(1.0, float(body.speed_percent) / 100.0)
        volumes = [self._volume(body.position, body.velocity, pace, lift, pushed, seconds, exits)]
        while len(volumes) <= len(exits) <= _EXITS_MAX:
            arrival = exits[len(volumes) - 1]
            volumes.append(
                self._volume(arrival.position, arrival.velocity, pace, 0.0, pushed, seconds, exits)
            )
        return volumes if len(exits) <= _EXITS_MAX else []

    def _volume(
        self,
        origin: Vec3,
        velocity: Vec3,
        pace: float,
        lift: float,
        pushed: float,
        seconds: float,
        exits: list[TeleportExit],
    ) -> Volume:
        run = max(_RUN_SPEED_MAX * pace, velocity.length() + 0.5 * _SPEED_GAIN * pace * seconds) * seconds
        fall = (max(0.0, -velocity.z) + 0.5 * GRAVITY * seconds) * seconds
        # A push also puts off the top of a jump, so the two are added before gravity is taken off.
        rise = _height_gained(lift + pushed / seconds, seconds) + STEP_HEIGHT
        radius, feet = run + pushed * _SIDEWAYS_SHARE, origin.raised(MINS.z)
        climb = min(highest_tread(self._occluders, feet, radius, rise) - feet.z, rise + radius)
        walk = min(feet.z - lowest_ground(self._occluders, feet, radius, feet.z + rise, STEP_HEIGHT), radius)
        rise = max(rise, climb + _height_gained(JUMP_SPEED, seconds) + pushed)
        extent = _Extent(radius, rise, walk + fall + pushed)
        self._boost(origin, extent, seconds, exits)

        below = origin.raised(-extent.drop)
        ground = self._world.level.world.trace(origin, below, MINS, MAXS_CROUCHED, MASK_PLAYER).end.raised(
            MINS.z
        )
        lowest = lowest_ground(self._occluders, ground, extent.radius, feet.z + extent.rise, inf)
        bottom = min(feet.z + _EYE_OVER_FEET_MIN, max(lowest, feet.z - extent.drop) + _EYE_OVER_FEET_LANDED)
        top = feet.z + _EYE_OVER_FEET + extent.rise
        top = self._occluders.ceiling_over(origin.x, origin.y, extent.radius, origin.z, top)
        return Volume(origin.x, origin.y, extent.radius, bottom, top)

    def _boost(self, origin: Vec3, extent: _Extent, seconds: float, exits: list[TeleportExit]) -> None:
        """Grows the extent by the strongest booster that it touches, until it touches no stronger one."""
        sideways = upwards = 0.0
        has_grown = True
        while has_grown:
            has_grown = False
            for booster in self._boosters:
                left_s = extent.share_left(origin, booster) * seconds
                if left_s >= 0.0:
                    for arrival in booster.exits:
                        if arrival not in exits:
                            exits.append(arrival)
                    wider = max(0.0, min(booster.travel.x, booster.speed.x * left_s) - sideways)
                    higher = max(0.0, min(booster.travel.z, booster.speed.z * left_s) - upwards)
                    if wider > _GROWTH_MIN or higher > _GROWTH_MIN:
                        sideways, upwards, has_grown = sideways + wider, upwards + higher, True
                        extent.radius += wider
                        extent.rise += higher
                        extent.drop += higher if booster.lowers else 0.0

    def _own_push(self, body: Body, seconds: float) -> float:
        """How far the player's own blasts can carry them in that time, as in a rocket jump."""
        world = self._world
        pawn = world.pawn(body.entity)
        inventory, pushed = pawn.inventory, 0.0
        factor = OVERDRIVE_FACTOR if world.tick < pawn.vitals.overdrive_until else 1
        ready_s = max(0, inventory.ready_at - world.tick * SUBTICKS_PER_TICK) / (SUBTICKS_PER_MS * 1000.0)
        for weapon in _SELF_PUSHING:
            # One that is not in hand takes a switch, even if it is picked up on the way.
            is_held = weapon == inventory.weapon
            if is_held or usable(inventory, weapon) or seconds > 2.0 * SWITCH_MS / 1000.0:
                left_s = seconds - _BLAST_DELAY_S - (ready_s if is_held else max(ready_s, SWITCH_MS / 1000.0))
                distance = 0.0
                while left_s > 0.0:
                    distance += _push_speed(world.weapons[weapon], factor) * left_s
                    left_s -= world.weapons[weapon].reload_ms / 1000.0
                pushed = max(pushed, distance)
        for path in world.projectiles.values():
            if path.owner == body.entity and self._may_blast(body, path, seconds):
                pushed += (
                    _push_speed(world.weapons[path.weapon], OVERDRIVE_FACTOR if path.overdriven else 1)
                    * seconds
                )
        return pushed

    def _may_blast(self, body: Body, path: Projectile, seconds: float) -> bool:
        weapon = WEAPONS[path.weapon]
        closing = max(_RUN_SPEED_MAX, body.velocity.length())
        closing += path.velocity.length() if weapon.bounces else -weapon.speed  # The others only fly away.
        distance = position_at(path, float(self._world.tick)).distance(body.position)
        return distance < weapon.splash + MAXS.z * 1.5 + max(0.0, closing) * seconds


def _push_speed(weapon: Weapon, factor: int) -> float:
    return min(weapon.splash_damage * factor, KNOCKBACK_DAMAGE_MAX) * KNOCKBACK


def _height_gained(speed: float, seconds: float) -> float:
    seconds = min(seconds, speed / GRAVITY)
    return (speed - 0.5 * GRAVITY * seconds) * seconds


def _boosters_of(logic: LogicEntity) -> list[_Booster]:
    sensor, endless = logic.sensor, Vec3(1e9, 0.0, 1e9)
    if isinstance(logic, Teleporter) and sensor is not None:
        return [_Booster(sensor.mins, sensor.maxs, ZERO, ZERO, logic.arrivals)]
    if isinstance(logic, JumpPad) and sensor is not None:
        # A pad replaces the player's speed, so only what it has over a run counts.
        sideways = max(0.0, logic.velocity.flat_length() - _RUN_SPEED_MAX)
        pad = _Booster(
            sensor.mins, sensor.maxs, Vec3(sideways, 0.0, abs(logic.velocity.z)), endless, _NO_EXITS
        )
        pad.lowers = logic.velocity.z < 0.0
        return [pad]
    boosters: list[_Booster] = []
    for part, mover in enumerate(logic.movers):
        low, high = bounds(logic.stops(part))
        speed = 2000.0 if isinstance(logic, BobbingPlatform) else speed_of(logic.parts[0]) * 1.1
        # Its top is a tread as well, which `Occluders` does not know of.
        step = min(mover.solid.maxs.z - mover.solid.mins.z, 64.0)
        travel = Vec3((high - low).flat_length(), 0.0, high.z - low.z + step)
        mins, maxs = mover.solid.mins + low, (mover.solid.maxs + high).raised(1.0)
        boosters.append(_Booster(mins, maxs, Vec3(speed, 0.0, speed + JUMP_SPEED), travel, _NO_EXITS))
    return boosters
