"""The AI of a bot in an expedition. Any hit costs a life, so it stops to kill enemies before it goes on."""

from typing import Final

from overtick.geom.vec import ZERO
from overtick.sim.command import FIRE, KEEP_WEAPON, Command
from overtick.sim.components import AIR, SWIMMING
from overtick.sim.weapons import MORTAR, ROCKET, STINGER
from overtick_server.bots.aiming import best_weapon
from overtick_server.bots.bot import Bot
from overtick_server.bots.brain import Brain
from overtick_server.bots.combat_movement import Missile
from overtick_server.bots.expedition.tactics import ExpeditionTactics
from overtick_server.bots.expedition.target_selection import TargetSelector
from overtick_server.bots.navigation.terrain import is_airborne
from overtick_server.bots.navigation.zones import DEADLY
from overtick_server.bots.path_following.navigator import Navigator
from overtick_server.bots.perception import LOOK_TICKS

_PERSONAL_SPACE: Final = 88.0
_BOLT_CLEARANCE: Final = 48.0
_TOO_NEAR: Final = 240.0
_BRAKING_S: Final = 0.05
_BRAKING_SLACK: Final = 2.0
_STEP_DOWN_MAX: Final = 48.0


class ExpeditionBrain(Brain):
    """Reads only what a client knows too, so it can play through a connection as well as on the server."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.tactics: ExpeditionTactics | None = None
        self._targets: Final = TargetSelector(bot)
        self._stands = False

    def start_tactics(self, navigator: Navigator) -> None:
        self.tactics = ExpeditionTactics(self.bot, navigator)

    def is_fighting(self) -> bool:
        return self._stands or self.movement.is_moving()

    def act(self, missiles: list[Missile]) -> Command:
        world, body, aimer, controls = self.world, self.body, self.aimer, self.controls
        if self.tactics is None:
            return controls.command(aimer.yaw, aimer.pitch)
        navigator = self.tactics.navigator
        if (world.tick + body.entity) % LOOK_TICKS == 0:
            self._decide(self.tactics, missiles)
        if self.movement.is_moving():
            self.movement.steer(controls)
        elif not self._stands:
            navigator.steer(controls)
        if body.ground != AIR and not navigator.is_committed() and self._heads_for_danger():
            controls.run(body, ZERO, 0.0)
        buttons = FIRE if self._aim(navigator) else 0
        return controls.command(aimer.yaw, aimer.pitch, buttons, self._weapon(navigator))

    def _decide(self, tactics: ExpeditionTactics, missiles: list[Missile]) -> None:
        body, navigator = self.body, tactics.navigator
        self._targets.look(tactics.leads)
        self._stands = False
        if navigator.is_committed() or is_airborne(body):
            return
        if body.ground == 0:
            self._stands = self._targets.is_worth_stopping()
            if not self.movement.is_moving():
                self._evade(missiles)
        tactics.update()
        if navigator.goal is None and not tactics.leads and not self.movement.is_moving():
            self._make_way()
        if self._stands or self.movement.is_moving():
            navigator.reroute()

    def _heads_for_danger(self) -> bool:
        """Whether the bot must brake before a fall or a hazard.

        A route can go wrong, as when a platform leaves or a friend is in the way.
        """
        body, terrain = self.body, self.terrain
        lean = (body.velocity * _BRAKING_S).along(self.controls.wish, _BRAKING_SLACK)
        ahead = terrain.sweep(body.position, body.position + lean).end
        floor = terrain.sweep(ahead, ahead.raised(-_STEP_DOWN_MAX))
        is_safe = (floor.fraction < 1.0 or terrain.is_water(floor.end)) and terrain.harm(floor.end) < DEADLY
        return not is_safe and terrain.harm(body.position) < DEADLY

    def _evade(self, missiles: list[Missile]) -> None:
        """Steps out of a bolt's way, or back from an enemy that is too near."""
        at, enemy = self.body.position, self._targets.sighting
        for bolt in missiles:
            is_hostile = bolt.owner in self.world.creatures
            if is_hostile and bolt.nearest_to(at).distance(at) < _BOLT_CLEARANCE and bolt.threatens(at):
                self.movement.dodge(bolt)
                return
        if enemy is not None and enemy.position.distance(at) < _TOO_NEAR:
            self.movement.circle(enemy.position, 2.0 * _TOO_NEAR)

    def _weapon(self, navigator: Navigator) -> int:
        """The weapon to hold. Rockets are saved for rocket jumps."""
        if navigator.wants_rocket():
            return ROCKET
        enemy, inventory = self._targets.sighting, self.world.inventories[self.actor]
        if enemy is None and inventory.weapon != ROCKET:
            return KEEP_WEAPON
        distance = _TOO_NEAR if enemy is None else enemy.position.distance(self.body.position)
        best = best_weapon(inventory, distance)
        return STINGER if best in (ROCKET, MORTAR) else best

    def _make_way(self) -> None:
        for hitbox in self.world.space.hitboxes_near(self.body.position, _PERSONAL_SPACE, self.actor):
            self.movement.circle(hitbox.position, 4.0 * _PERSONAL_SPACE)

    def _aim(self, navigator: Navigator) -> bool:
        """Returns whether to fire."""
        body, aimer, enemy = self.body, self.aimer, self._targets.sighting
        heading = navigator.heading()
        if navigator.wants_rocket():
            aimer.look_down()
        elif enemy is not None and body.depth < SWIMMING:
            return aimer.engage(enemy) and self.world.inventories[body.entity].weapon != ROCKET
        elif navigator.shoot_at is not None:
            return aimer.look_at(navigator.shoot_at)
        elif heading is not None and (heading - body.position).flat_length() > 8.0:
            aimer.look_at(heading.with_z(body.eye().z))
        return False
