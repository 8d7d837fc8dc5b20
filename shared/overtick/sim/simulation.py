"""The simulation step: runs the systems of one tick, in order."""

from typing import Final

from overtick.geom.vec import ZERO
from overtick.sim.command import FIRE, KEEP_WEAPON, Command
from overtick.sim.components import AIR, DRY, Pawn
from overtick.sim.damage import PendingDamage, apply_damage, apply_environment_damage
from overtick.sim.events import Jumped, Landed, Splashed
from overtick.sim.firing import Rewind, fire, select_weapon
from overtick.sim.items import HEALTH_FULL
from overtick.sim.map_logic.system import MapLogic
from overtick.sim.movement import move
from overtick.sim.neighbours import Neighbours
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
    """Steps a world: the server's with every actor, or a client's with its own player.

    The caller sets each pawn's command and fills `world.space.hitboxes` before a step, and empties
    `world.events` and `world.changed` after it.
    """

    def __init__(self, world: World, rewind: Rewind, hit_margin: float = 0.0) -> None:
        self.world: Final = world
        self.map_logic: Final = MapLogic(world)
        self._pickups: Final = Pickups(world)
        self._neighbours: Final = Neighbours()
        self._rewind: Final = rewind
        self._hit_margin: Final = hit_margin

    def step(self, late_shots: list[LateShot]) -> None:
        world = self.world
        world.tick += 1
        self.map_logic.advance(world)

        # The first actor gets a contested item, so the order rotates with the tick.
        pawns = world.pawns
        first = world.tick % max(1, len(pawns))
        shooters: list[Pawn] = []
        self._neighbours.index(world.space.hitboxes)
        for turn in range(first, first + len(pawns)):
            pawn = pawns[turn % len(pawns)]
            command = pawn.command or Command(yaw=pawn.body.yaw, pitch=pawn.body.pitch)
            self._act(pawn, command)
            self._neighbours.moved(pawn.body)
            if command.buttons & FIRE:
                shooters.append(pawn)

        hits: list[PendingDamage] = []
        for shot in late_shots:
            body = world.bodies[shot.actor]
            hits += fire(world, body, shot.command, shot.tick, self._rewind, self._hit_margin)
        for pawn in shooters:
            if pawn.command is not None:
                hits += fire(world, pawn.body, pawn.command, world.tick, self._rewind, self._hit_margin)
        fly_projectiles(world, hits)
        apply_damage(world, hits)

        self.map_logic.settle(world)
        for pawn in pawns:
            body, pawn.command = pawn.body, None
            body.position, body.velocity = snapped(body.position), snapped(body.velocity)

    def _act(self, pawn: Pawn, command: Command) -> None:
        world, body, vitals = self.world, pawn.body, pawn.vitals
        actor, others = body.entity, self._neighbours.near(body)
        if body.flying:
            move(world.space, body, command, others)
            return
        if not vitals.alive():
            if body.position.z >= world.void_z:
                move(world.space, body, Command(yaw=body.yaw), others)
            else:
                body.velocity = ZERO
            return

        if body.speed_percent == 0:
            command = Command(yaw=command.yaw, pitch=command.pitch)
        fall_speed = -body.velocity.z if body.ground == AIR else 0.0
        was_dry = body.depth == DRY
        if move(world.space, body, command, others):
            world.events.append(Jumped(actor))
        elif body.ground != AIR and fall_speed > _LANDING_SPEED_MIN:
            world.events.append(Landed(actor, int(fall_speed)))
        if was_dry and body.depth != DRY:
            world.events.append(Splashed(actor))

        if command.select != KEEP_WEAPON:
            select_weapon(pawn.inventory, command.select, world.tick)
        if not world.creatures or actor not in world.creatures:
            self._pickups.touch(world, body)
            if world.tick % TICK_RATE == 0:
                vitals.health -= 1 if vitals.health > HEALTH_FULL else 0
                vitals.armor -= 1 if vitals.armor > HEALTH_FULL else 0
            self.map_logic.touch(world, body)
        apply_environment_damage(world, body)
