"""One bot: its senses, hands and legs, and which of them has the say in a tick."""

from random import Random
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.command import FIRE, KEEP_WEAPON, Command
from overtick.sim.components import AIR, SWIMMING
from overtick.sim.kinds import MatchStage
from overtick.sim.traits import Objective
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_server.bots.aiming import BEST_RANGE, Aimer, best_weapon
from overtick_server.bots.combat_movement import CombatMovement, Missile
from overtick_server.bots.flag_tactics import FlagTactics
from overtick_server.bots.navigation.graph import NavGraph
from overtick_server.bots.navigation.navigator import Navigator
from overtick_server.bots.navigation.steering import Controls
from overtick_server.bots.navigation.terrain import Terrain
from overtick_server.bots.perception import LOOK_TICKS, SIGHT, Noise, Perception
from overtick_server.bots.skills import Skill
from overtick_server.bots.tactics import Tactics

_GLANCE_TICKS: Final = TICK_RATE  # For how long it faces a clue, and not its way.
_WARY_TICKS: Final = 2 * TICK_RATE  # For how long after a hit it weaves.
_USUAL_RANGE: Final = 500.0
_STANDOFF_TICKS: Final = 5 * TICK_RATE  # After so long a fight it moves on, shooting as it goes.
_HOP_SHARE: Final = 0.3  # Of its strides in a fight, for a bot that dodges everything.
_CIRCLING_RANGE_MAX: Final = 1400.0


class ArenaBrain:
    """Until it is guided it stands, aims and shoots. It looks and decides once in LOOK_TICKS."""

    def __init__(self, world: World, terrain: Terrain, actor: int, skill: Skill, random: Random) -> None:
        self.actor: Final = actor
        self.tactics: Tactics | None = None
        self._world: Final = world
        self._terrain: Final = terrain
        self._body: Final = world.bodies[actor]
        self._skill: Final = skill
        self._random: Final = random
        self._perception: Final = Perception(world, actor, skill)
        self._aimer: Final = Aimer(world, actor, skill, random)
        self._movement: Final = CombatMovement(world, terrain, actor, random)
        self._controls: Final = Controls()
        self._teleports = -1
        self._calm_tick = 0
        self._hurt_tick = -_WARY_TICKS
        self._last_missile = 0

    def set_navigation(self, navigation: NavGraph) -> None:
        world, actor, random = self._world, self.actor, self._random
        navigator = Navigator(world, navigation, self._terrain, actor, random)
        if world.traits.objective is Objective.FLAGS:
            self.tactics = FlagTactics(world, navigation, actor, self._perception, navigator, random)
        else:
            self.tactics = Tactics(world, navigation, actor, self._perception, navigator, random)

    def start_life(self) -> None:
        self._perception.forget()
        self._movement.stop()
        if self.tactics is not None:
            self.tactics.start_life()

    def enter_portal(self) -> None:
        self._movement.stop()
        if self.tactics is not None:
            self.tactics.navigator.enter_portal()

    def hear(self, noise: Noise) -> None:
        if noise.position.distance(self._body.position) < noise.reach:
            self._perception.hear(noise)
            if noise.item and self.tactics is not None:
                self.tactics.item_goals.mark_taken(noise.item, just_taken=True)

    def notice_hit(self, attacker: int, source: Vec3) -> None:
        """A hit shows where it came from, as it does to a player."""
        self._hurt_tick = self._world.tick
        self._perception.hear(Noise(attacker, source, SIGHT))

    def plan(self, budget: int) -> int:
        if self.tactics is None or not self._movement.is_over() or not self._world.vitals[self.actor].alive():
            return budget
        return self.tactics.navigator.plan(budget)

    def think(self, missiles: list[Missile], stage: MatchStage) -> Command:
        world, body, aimer = self._world, self._body, self._aimer
        if body.teleports != self._teleports:
            self._teleports, aimer.yaw, aimer.pitch = body.teleports, body.facing, 0
        self._controls.release()
        if not world.vitals[self.actor].alive() or stage is MatchStage.OVER:
            return self._controls.command(aimer.yaw, aimer.pitch)
        select = KEEP_WEAPON
        if (world.tick + self.actor) % LOOK_TICKS == 0:
            select = self._decide(missiles)
        if self._movement.is_moving():
            self._movement.steer(self._controls)
        elif self.tactics is not None:
            self._travel(self.tactics)
        buttons = FIRE if self._aim() else 0
        return self._controls.command(aimer.yaw, aimer.pitch, buttons, select)

    def _travel(self, tactics: Tactics) -> None:
        goal = tactics.navigator.goal
        tactics.navigator.steer(self._controls)
        if self._is_under_fire() and not tactics.navigator.is_committed():
            self._movement.weave(self._controls)
        if goal is not None and tactics.navigator.goal is None:
            tactics.update(self._aimer.view())  # Waiting for the next look would show as a stumble.

    def _is_under_fire(self) -> bool:
        return self._skill.dodging > 0.0 and self._world.tick - self._hurt_tick < _WARY_TICKS

    def _decide(self, missiles: list[Missile]) -> int:
        """Returns the weapon to hold."""
        tactics, view, body = self.tactics, self._aimer.view(), self._body
        self._perception.look(view, 0 if tactics is None else tactics.wanted_enemy())
        enemy = self._perception.sighting()
        distance = _USUAL_RANGE if enemy is None else enemy.position.distance(body.position)
        weapon = best_weapon(self._world.inventories[self.actor], distance)
        if enemy is None or self._world.tick - self._calm_tick > 2 * _STANDOFF_TICKS:
            self._calm_tick = self._world.tick
        if (
            tactics is None
            or tactics.navigator.is_committed()
            or (body.ground == AIR and body.depth < SWIMMING)
        ):
            return weapon
        tactics.update(view)
        self._dodge(missiles, view)
        stands = self._world.tick - self._calm_tick < _STANDOFF_TICKS and distance < _CIRCLING_RANGE_MAX
        if enemy is not None and stands and not self._movement.is_moving() and not tactics.keeps_route():
            self._movement.circle(enemy.position, BEST_RANGE[weapon], self._skill.dodging * _HOP_SHARE)
        if self._movement.is_moving():
            tactics.navigator.reroute()
        return weapon

    def _dodge(self, missiles: list[Missile], view: Vec3) -> None:
        for missile in missiles:
            is_new = missile.entity != self._last_missile and missile.owner != self.actor
            if (
                is_new
                and missile.threatens(self._body.position)
                and self._perception.sees(missile.position, view)
            ):
                self._last_missile = missile.entity
                hostile = not self._world.are_allies(self.actor, missile.owner)
                if hostile and self._random.random() < self._skill.dodging:
                    self._movement.dodge(missile)
                return

    def _aim(self) -> bool:
        """Returns whether to fire."""
        perception, aimer, body = self._perception, self._aimer, self._body
        enemy = perception.sighting()
        if enemy is not None:
            return aimer.engage(enemy)
        navigator = None if self.tactics is None else self.tactics.navigator
        if navigator is not None and navigator.shoot_at is not None:
            return aimer.look_at(navigator.shoot_at)
        heading = None if navigator is None else navigator.heading()
        # A swimmer gets out only by facing the bank.
        swimming = body.depth >= SWIMMING
        if (
            perception.last_known is not None
            and self._world.tick - perception.last_known_tick < _GLANCE_TICKS
            and not swimming
        ):
            aimer.look_at(perception.last_known.raised(12.0))
        elif heading is not None and swimming:
            aimer.look_at(heading.with_z(body.eye().z))
        elif heading is not None and (heading - body.position).flat_length() > 32.0:
            aimer.look_at(heading.with_z(body.eye().z + (heading.z - body.position.z) * 0.4))
        return False
