"""The simulation step: runs the systems of one tick, in order."""

from typing import Final

from overtick.geom.vec import ZERO
from overtick.sim.command import FIRE, KEEP_WEAPON, Command
from overtick.sim.components import AIR, DRY, Body, Vitals
from overtick.sim.damage import PendingDamage, apply_damage, apply_environment_damage
from overtick.sim.events import Jumped, Landed, Splashed
from overtick.sim.firing import Rewind, fire, select_weapon
from overtick.sim.items import HEALTH_FULL
from overtick.sim.map_logic.system import MapLogic
from overtick.sim.movement import move
from overtick.sim.pickups import Pickups
from overtick.sim.projectiles import fly_projectiles
from overtick.sim.units import TICK_RATE, snapped
from overtick.sim.world import World

_LANDING_SPEED_MIN: Final = 150.0


class LateShot:
    """A command that arrived after its tick had run. Only its shot still counts."""

    def __init__(self, actor: int, tick: int, command: Command) -> None:
        self.actor: Final = actor
        self.tick: Final = tick
        self.command: Final = command


class Simulation:
    """Steps a world. The server passes every actor's command; a client passes its own player's.

    The caller fills `world.space.hitboxes` before each step, and empties `world.events` and
    `world.changed` after it.
    """

    def __init__(self, world: World, rewind: Rewind, hit_margin: float = 0.0) -> None:
        self.world: Final = world
        self.map_logic: Final = MapLogic(world)
        self._pickups: Final = Pickups(world)
        self._rewind: Final = rewind
        self._hit_margin: Final = hit_margin

    def step(self, commands: dict[int, Command], late_shots: list[LateShot]) -> None:
        world = self.world
        world.tick += 1
        self.map_logic.advance(world)

        # The first actor gets a contested item, so the order rotates with the tick.
        actors = list(commands)
        first = world.tick % max(1, len(actors))
        actors = actors[first:] + actors[:first]
        for actor in actors:
            self._act(world.bodies[actor], world.vitals[actor], commands[actor])

        hits: list[PendingDamage] = []
        for shot in late_shots:
            body = world.bodies[shot.actor]
            hits += fire(world, body, shot.command, shot.tick, self._rewind, self._hit_margin)
        for actor in actors:
            command = commands[actor]
            if command.buttons & FIRE:
                hits += fire(world, world.bodies[actor], command, world.tick, self._rewind, self._hit_margin)
        fly_projectiles(world, hits)
        apply_damage(world, hits)

        self.map_logic.settle(world)
        for body in world.bodies.values():
            body.position, body.velocity = snapped(body.position), snapped(body.velocity)

    def _act(self, body: Body, vitals: Vitals, command: Command) -> None:
        world, actor = self.world, body.entity
        if body.flying:
            move(world.space, body, command)
            return
        if not vitals.alive():
            if body.position.z >= world.void_z:
                move(world.space, body, Command(yaw=body.yaw))
            else:
                body.velocity = ZERO
            return

        fall_speed = -body.velocity.z if body.ground == AIR else 0.0
        was_dry = body.depth == DRY
        if move(world.space, body, command):
            world.events.append(Jumped(actor))
        elif body.ground != AIR and fall_speed > _LANDING_SPEED_MIN:
            world.events.append(Landed(actor, int(fall_speed)))
        if was_dry and body.depth != DRY:
            world.events.append(Splashed(actor))

        if command.select != KEEP_WEAPON:
            select_weapon(world.inventories[actor], command.select, world.tick)
        if actor not in world.creatures:
            self._pickups.touch(world, body)
            if world.tick % TICK_RATE == 0:
                vitals.health -= 1 if vitals.health > HEALTH_FULL else 0
                vitals.armor -= 1 if vitals.armor > HEALTH_FULL else 0
        self.map_logic.touch(world, body)
        apply_environment_damage(world, body)
