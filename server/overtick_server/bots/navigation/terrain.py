"""Terrain queries: quick tests of walking, swimming and hazards, using the collision code in long steps."""

from typing import Final

from overtick.geom.contents import LAVA, MASK_LIQUID, MASK_PLAYER, SLIME
from overtick.geom.trace import Trace
from overtick.geom.vec import Vec3
from overtick.sim.components import AIR, MAXS, MAXS_CROUCHED, MINS, SWIMMING, Body
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.map_logic.path_movers import Crusher, PathMover
from overtick.sim.slide import STEP_HEIGHT, is_ground, slide_and_step
from overtick.sim.space import NOBODY, Space
from overtick.sim.units import DT
from overtick_server.bots.navigation.zones import DEADLY, Zone, ZoneGrid, zones_of

# The outcomes of a probe.
ARRIVED: Final = 0
BLOCKED: Final = 1
AT_LEDGE: Final = 2  # Stopped at a ledge or a hazard, or in water at the surface.
IN_PORTAL: Final = 3  # Entered a jump pad or a teleporter.

_STEP: Final = 16.0
_STEP_MIN: Final = 4.0
_STEPS_MAX: Final = 48
_SLIME_HARM: Final = 8
_SOLE_MINS: Final = Vec3(-4.0, -4.0, MINS.z)
_SOLE_MAXS: Final = Vec3(4.0, 4.0, MINS.z + 1.0)
_SOLE_REACH: Final = 40.0  # On stairs the box rests on a higher step than the one under its middle.
_FIRM_MARGIN: Final = 24.0
_DUCK_REACH: Final = 16.0


def is_airborne(body: Body) -> bool:
    """Whether a body is neither standing nor swimming."""
    return body.ground == AIR and body.depth < SWIMMING


class TerrainProbe:
    """Where and how a test walk or swim ended."""

    def __init__(self, end: Vec3) -> None:
        self.end = end
        self.outcome = BLOCKED
        self.penalty = 0  # The harm on the way, as the length of a detour that would be as bad.
        self.portal: Zone | None = None


class Terrain:
    """With `platforming`, as in an expedition, a player crouches where that helps, and any harm is deadly."""

    def __init__(self, space: Space, entities: list[LogicEntity], platforming: bool) -> None:
        self.space: Final = space
        self.platforming: Final = platforming
        self.maxs: Final = MAXS_CROUCHED if platforming else MAXS
        self.path_movers: Final = {each.entity: each for each in entities if isinstance(each, PathMover)}
        zones = zones_of(entities, platforming)
        self._zones: Final = ZoneGrid(zones)
        self._crushing: Final = [zone for zone in zones if isinstance(zone.logic, Crusher)]
        self._slime_harm: Final = DEADLY if platforming else _SLIME_HARM
        self._body: Final = Body(0, MINS)
        self._body.crouched = platforming

    def sweep(self, start: Vec3, end: Vec3) -> Trace:
        return self.space.trace(start, end, MINS, self.maxs, MASK_PLAYER, NOBODY)

    def floor(self, position: Vec3) -> Trace:
        return self.sweep(position, position.raised(-STEP_HEIGHT - 0.25))

    def is_water(self, position: Vec3) -> bool:
        """Whether a player here swims."""
        return self.space.level.contents(position, MASK_LIQUID) != 0

    def is_firm(self, position: Vec3) -> bool:
        """Whether there is safe ground under the middle of the box, not just under its edge."""
        below = position.raised(-_SOLE_REACH)
        sole = self.space.trace(position, below, _SOLE_MINS, _SOLE_MAXS, MASK_PLAYER, NOBODY)
        return sole.fraction < 1.0 and self.harm(sole.end) < DEADLY

    def must_duck(self, position: Vec3, line: Vec3) -> bool:
        """Whether only a crouching player gets on along this line."""
        if not self.platforming:
            return False
        ahead = position.along(line.with_z(0.0).unit(), _DUCK_REACH)
        if not self.space.is_solid(ahead, MAXS):
            return False
        fits_crouched = not self.space.is_solid(ahead, MAXS_CROUCHED)
        return fits_crouched or self.space.is_solid(ahead.raised(STEP_HEIGHT), MAXS)

    def crushers(self, start: Vec3, end: Vec3) -> list[PathMover]:
        """The crushers that a player may meet on a straight path."""
        met = [zone.logic for zone in self._crushing if zone.lies_across(start, end)]
        return [crusher for crusher in met if isinstance(crusher, Crusher)]

    def harm(self, position: Vec3, ignore_crushers: bool = False) -> int:
        """The penalty for each unit moved here. A caller that times its run past crushers ignores them."""
        liquid = self.space.level.contents(position.raised(MINS.z + 1.0), LAVA | SLIME)
        harm = DEADLY if liquid & LAVA else self._slime_harm if liquid else 0
        for zone in self._zones.at(position):
            if zone.harm > harm and zone.holds(position) and not (ignore_crushers and zone in self._crushing):
                harm = zone.harm
        return harm

    def portal(self, position: Vec3) -> Zone | None:
        for zone in self._zones.at(position):
            if zone.harm == 0 and zone.holds(position):
                return zone
        return None

    def portal_below(self, top: Vec3, bottom_z: float) -> Vec3 | None:
        """Where a fall from `top` would enter a portal."""
        for zone in self._zones.at(top):
            place = top.with_z(max(bottom_z, min(top.z, zone.maxs.z - MINS.z - 1.0)))
            if zone.harm == 0 and zone.holds(place):
                return place
        return None

    def reaches(self, start: Vec3, target: Vec3, careful: bool = False) -> bool:
        """Whether heading straight for the target gets there, on foot or swimming."""
        probe = self.swim(start, target) if self.is_water(start) else self.walk(start, target, careful)
        return probe.outcome == ARRIVED and abs(probe.end.z - target.z) <= STEP_HEIGHT

    def walk(self, start: Vec3, target: Vec3, careful: bool = False) -> TerrainProbe:
        """Walks straight at the target. A `careful` walk keeps off the brink of the ground."""
        probe, step = TerrainProbe(start), _STEP
        for _ in range(_STEPS_MAX):
            line = (target - probe.end).with_z(0.0)
            distance = line.flat_length()
            if distance < 1.0:
                probe.outcome = ARRIVED
                break
            floor = self.floor(self._slid(probe.end, line * (min(step, distance) / distance)))
            harm = self.harm(floor.end) if is_ground(floor) else DEADLY
            midway = careful and distance > step + _FIRM_MARGIN and start.distance(floor.end) > _FIRM_MARGIN
            if harm >= DEADLY or (midway and not self.is_firm(floor.end)):
                if step <= _STEP_MIN or careful:
                    probe.outcome = AT_LEDGE
                    break
                step *= 0.5
            elif not self._advance(probe, floor.end, harm, distance - (target - floor.end).flat_length()):
                break
        return probe

    def swim(self, start: Vec3, target: Vec3) -> TerrainProbe:
        probe = TerrainProbe(start)
        for _ in range(_STEPS_MAX):
            distance = target.distance(probe.end)
            if distance < 1.0:
                probe.outcome = ARRIVED
                break
            end = self._slid(probe.end, (target - probe.end) * (min(_STEP, distance) / distance))
            harm = self.harm(end) if self.is_water(end) else DEADLY
            if harm >= DEADLY:
                probe.outcome = AT_LEDGE
                break
            if not self._advance(probe, end, harm, distance - target.distance(end)):
                break
        return probe

    def _slid(self, start: Vec3, move: Vec3) -> Vec3:
        body = self._body
        body.position, body.velocity = start, move * (1.0 / DT)
        slide_and_step(self.space, body, NOBODY)
        return body.position

    def _advance(self, probe: TerrainProbe, end: Vec3, harm: int, gain: float) -> bool:
        """Returns whether to go on."""
        probe.penalty += int(probe.end.distance(end)) * harm
        probe.end, probe.portal = end, self.portal(end)
        if probe.portal is not None:
            probe.outcome = IN_PORTAL
        return probe.portal is None and gain > 0.5
