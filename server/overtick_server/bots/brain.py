"""One bot: its senses, hands and legs, and which of them has the say in a tick."""

from random import Random
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.command import FIRE, KEEP_WEAPON, Command
from overtick.sim.components import AIR, SWIMMING
from overtick.sim.kinds import MatchStage
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_server.bots.flag_tactics import FlagTactics
from overtick_server.bots.footwork import Footwork, Missile
from overtick_server.bots.gunnery import BEST_RANGE, Gunner, best_weapon
from overtick_server.bots.navigation.graph import Navigation
from overtick_server.bots.navigation.pilots import Controls
from overtick_server.bots.navigation.terrain import Terrain
from overtick_server.bots.navigation.traveller import Traveller
from overtick_server.bots.senses import LOOK_TICKS, SIGHT, Noise, Senses
from overtick_server.bots.skills import Skill
from overtick_server.bots.tactics import Tactics

_GLANCE_TICKS: Final = TICK_RATE  # For how long it faces a clue, and not its way.
_WARY_TICKS: Final = 2 * TICK_RATE  # For how long after a hit it weaves.
_USUAL_RANGE: Final = 500.0
_STANDOFF_TICKS: Final = 5 * TICK_RATE  # After so long a fight it moves on, shooting as it goes.
_HOP_SHARE: Final = 0.3  # Of its strides in a fight, for a bot that dodges everything.
_CIRCLING_RANGE_MAX: Final = 1400.0


class Brain:
    """Until it is guided it stands, aims and shoots. It looks and decides once in LOOK_TICKS."""

    def __init__(self, world: World, terrain: Terrain, actor: int, skill: Skill, random: Random) -> None:
        self.actor: Final = actor
        self.tactics: Tactics | None = None
        self._world: Final = world
        self._terrain: Final = terrain
        self._body: Final = world.bodies[actor]
        self._skill: Final = skill
        self._random: Final = random
        self._senses: Final = Senses(world, actor, skill)
        self._gunner: Final = Gunner(world, actor, skill, random)
        self._footwork: Final = Footwork(world, terrain, actor, random)
        self._controls: Final = Controls()
        self._teleports = -1
        self._calm_tick = 0
        self._hurt_tick = -_WARY_TICKS
        self._last_missile = 0

    def guide(self, navigation: Navigation) -> None:
        world, actor, random = self._world, self.actor, self._random
        traveller = Traveller(world, navigation, self._terrain, actor, random)
        if world.rules.mode == "ctf":
            self.tactics = FlagTactics(world, navigation, actor, self._senses, traveller, random)
        else:
            self.tactics = Tactics(world, navigation, actor, self._senses, traveller, random)

    def start_life(self) -> None:
        self._senses.forget()
        self._footwork.stop()
        if self.tactics is not None:
            self.tactics.start_life()

    def enter_portal(self) -> None:
        self._footwork.stop()
        if self.tactics is not None:
            self.tactics.traveller.enter_portal()

    def hear(self, noise: Noise) -> None:
        if noise.position.distance(self._body.position) < noise.reach:
            self._senses.hear(noise)
            if noise.item and self.tactics is not None:
                self.tactics.forager.miss(noise.item, just_taken=True)

    def feel(self, attacker: int, source: Vec3) -> None:
        """A hit shows where it came from, as it does to a player."""
        self._hurt_tick = self._world.tick
        self._senses.hear(Noise(attacker, source, SIGHT))

    def plan(self, budget: int) -> int:
        if self.tactics is None or not self._footwork.is_over() or not self._world.vitals[self.actor].alive():
            return budget
        return self.tactics.traveller.plan(budget)

    def think(self, missiles: list[Missile], stage: MatchStage) -> Command:
        world, body, gunner = self._world, self._body, self._gunner
        if body.teleports != self._teleports:
            self._teleports, gunner.yaw, gunner.pitch = body.teleports, body.facing, 0
        self._controls.release()
        if not world.vitals[self.actor].alive() or stage is MatchStage.OVER:
            return self._controls.command(gunner.yaw, gunner.pitch)
        select = KEEP_WEAPON
        if (world.tick + self.actor) % LOOK_TICKS == 0:
            select = self._decide(missiles)
        if self._footwork.is_moving():
            self._footwork.steer(self._controls)
        elif self.tactics is not None:
            self._travel(self.tactics)
        buttons = FIRE if self._aim() else 0
        return self._controls.command(gunner.yaw, gunner.pitch, buttons, select)

    def _travel(self, tactics: Tactics) -> None:
        goal = tactics.traveller.goal
        tactics.traveller.steer(self._controls)
        if self._is_under_fire() and not tactics.traveller.is_committed():
            self._footwork.weave(self._controls)
        if goal is not None and tactics.traveller.goal is None:
            tactics.update(self._gunner.view())  # Waiting for the next look would show as a stumble.

    def _is_under_fire(self) -> bool:
        return self._skill.dodging > 0.0 and self._world.tick - self._hurt_tick < _WARY_TICKS

    def _decide(self, missiles: list[Missile]) -> int:
        """Returns the weapon to hold."""
        tactics, view, body = self.tactics, self._gunner.view(), self._body
        self._senses.look(view, 0 if tactics is None else tactics.wanted_foe())
        foe = self._senses.glimpse()
        distance = _USUAL_RANGE if foe is None else foe.position.distance(body.position)
        weapon = best_weapon(self._world.inventories[self.actor], distance)
        if foe is None or self._world.tick - self._calm_tick > 2 * _STANDOFF_TICKS:
            self._calm_tick = self._world.tick
        if (
            tactics is None
            or tactics.traveller.is_committed()
            or (body.ground == AIR and body.depth < SWIMMING)
        ):
            return weapon
        tactics.update(view)
        self._dodge(missiles, view)
        stands = self._world.tick - self._calm_tick < _STANDOFF_TICKS and distance < _CIRCLING_RANGE_MAX
        if foe is not None and stands and not self._footwork.is_moving() and not tactics.presses_on():
            self._footwork.circle(foe.position, BEST_RANGE[weapon], self._skill.dodging * _HOP_SHARE)
        if self._footwork.is_moving():
            tactics.traveller.reroute()
        return weapon

    def _dodge(self, missiles: list[Missile], view: Vec3) -> None:
        for missile in missiles:
            is_new = missile.entity != self._last_missile and missile.owner != self.actor
            if (
                is_new
                and missile.threatens(self._body.position)
                and self._senses.sees(missile.position, view)
            ):
                self._last_missile = missile.entity
                hostile = not self._world.are_allies(self.actor, missile.owner)
                if hostile and self._random.random() < self._skill.dodging:
                    self._footwork.dodge(missile)
                return

    def _aim(self) -> bool:
        """Returns whether to fire."""
        senses, gunner, body = self._senses, self._gunner, self._body
        foe = senses.glimpse()
        if foe is not None:
            return gunner.engage(foe)
        traveller = None if self.tactics is None else self.tactics.traveller
        if traveller is not None and traveller.mark is not None:
            return gunner.watch(traveller.mark)
        heading = None if traveller is None else traveller.heading()
        # A swimmer gets out only by facing the bank.
        swimming = body.depth >= SWIMMING
        if senses.clue is not None and self._world.tick - senses.clue_tick < _GLANCE_TICKS and not swimming:
            gunner.watch(senses.clue.raised(12.0))
        elif heading is not None and swimming:
            gunner.watch(heading.with_z(body.eye().z))
        elif heading is not None and (heading - body.position).flat_length() > 32.0:
            gunner.watch(heading.with_z(body.eye().z + (heading.z - body.position.z) * 0.4))
        return False
