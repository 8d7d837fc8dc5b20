"""Move simulation: tests a candidate edge, tick by tick, with the real movement code and a bot's steering."""

from typing import Final

from overtick.geom.angles import PITCH_MAX, angles_of, direction
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import AIR, MAXS, SUBMERGED, Body
from overtick.sim.damage import PendingDamage, apply_damage
from overtick.sim.map_logic.volumes import JumpPad
from overtick.sim.movement import SPEED, move
from overtick.sim.projectiles import fly_projectiles, launch, muzzle_velocity
from overtick.sim.slide import is_ground
from overtick.sim.units import DT, snapped
from overtick.sim.weapons import ROCKET
from overtick.sim.world import World
from overtick_server.bots.navigation.graph import NavEdge
from overtick_server.bots.navigation.kinds import DASH, PAD, WALK
from overtick_server.bots.navigation.mover_stops import MoverPoser, MoverStop
from overtick_server.bots.navigation.steering import DONE, FAILED, GOING, Controls, Steering, steering_for
from overtick_server.bots.navigation.terrain import Terrain, is_airborne
from overtick_server.bots.navigation.zones import DEADLY, Zone

_ACTOR: Final = 1
_TICKS_MAX: Final = 900
_STALL_TICKS: Final = 48
_FALL_MAX: Final = 4096.0


class SimulatedMove:
    """A move that ended safely, on the ground, in water or in a portal."""

    def __init__(self, path: list[Vec3], portal: Zone | None, penalty: int) -> None:
        self.path: Final = path
        self.end: Final = path[-1]
        self.portal: Final = portal
        self.cost: Final = int(len(path) * SPEED * DT) + penalty


class _DriftSteering(Steering):
    """Holds one direction until the body lands, which shows where a flight can end."""

    def steer(self, body: Body, controls: Controls) -> int:
        controls.wish = self.edge.target
        return GOING if is_airborne(body) else DONE


class MoveSimulator:
    """Each simulation returns None if the move fails, stalls or meets a deadly hazard.

    With no `poser`, the movers stay where they are.
    """

    def __init__(self, world: World, poser: MoverPoser | None, terrain: Terrain) -> None:
        world.add_actor(_ACTOR)
        world.vitals[_ACTOR].health = 1
        self._world: Final = world
        self._poser: Final = poser
        self._terrain: Final = terrain

    def attempt(self, start: Vec3, kind: int, target: Vec3, stop: MoverStop | None) -> SimulatedMove | None:
        """Tries a move from rest, with the movers posed at `stop`."""
        body = Body(_ACTOR, snapped(start))
        body.crouched = self._terrain.platforming and self._terrain.space.is_solid(start, MAXS)
        if self._terrain.is_water(start):
            body.depth = SUBMERGED
        elif is_ground(self._terrain.floor(start)):
            body.ground = 0
        return self._run(steering_for(NavEdge(kind, 0, 0, target, 0), self._terrain), body, stop, None)

    def fly_from_pad(self, start: Vec3, target: Vec3, pad: Zone) -> SimulatedMove | None:
        """Tries a flight to the target from a place in a jump pad."""
        steering = steering_for(NavEdge(PAD, 0, 0, target, 0), self._terrain)
        return self._run(steering, Body(0, start), None, pad)

    def drift(self, body: Body, wish: Vec3 = ZERO, pad: Zone | None = None) -> SimulatedMove | None:
        return self._run(_DriftSteering(NavEdge(WALK, 0, 0, wish, 0), self._terrain), body, None, pad)

    def _run(
        self, steering: Steering, body: Body, stop: MoverStop | None, pad: Zone | None
    ) -> SimulatedMove | None:
        terrain, controls, path, penalty = self._terrain, Controls(), [body.position], 0
        yaw = angles_of(steering.edge.target - body.position)[0]
        if terrain.space.is_solid(body.position, body.maxs()):
            return None
        self._world.projectiles.clear()
        for tick in range(_TICKS_MAX):
            if tick % 16 == 0:
                if self._poser is not None:
                    self._poser.pose(stop, body.position)
                if _is_stuck_or_lost(path):
                    return None
            portal = terrain.portal(body.position)
            if portal is not None:
                logic = portal.logic
                if portal is not pad or not isinstance(logic, JumpPad):
                    return SimulatedMove(path, portal, penalty)
                body.velocity, body.ground = logic.velocity, AIR
            status = steering.steer(body, controls)
            harm = terrain.harm(body.position, steering.edge.kind == DASH)
            if status == FAILED or harm >= DEADLY:
                return None
            if status == DONE:
                return SimulatedMove(path, None, penalty)
            penalty += harm * 2
            move(terrain.space, body, controls.command(yaw, 0))
            if controls.fires_down or self._world.projectiles:
                self._fly_rocket(body, yaw, controls.fires_down)
            path.append(body.position)
        return None

    def _fly_rocket(self, body: Body, yaw: int, fires: bool) -> None:
        world = self._world
        world.tick += 1
        world.bodies[_ACTOR], world.space.hitboxes = body, [body]
        if fires and not world.projectiles:
            launch(world, _ACTOR, ROCKET, body.eye(), muzzle_velocity(ROCKET, direction(yaw, -PITCH_MAX)))
        damage: list[PendingDamage] = []
        fly_projectiles(world, damage)
        apply_damage(world, damage)
        world.space.hitboxes = []


def _is_stuck_or_lost(path: list[Vec3]) -> bool:
    stalled = len(path) > _STALL_TICKS and all(
        path[-1].distance(path[-ago]) < 4.0 for ago in (_STALL_TICKS, _STALL_TICKS // 2)
    )
    return stalled or path[-1].z < path[0].z - _FALL_MAX
