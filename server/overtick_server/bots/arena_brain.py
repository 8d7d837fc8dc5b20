"""The AI of a bot in an arena mode: combines perception, tactics, combat movement and aim in each tick."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.command import FIRE, KEEP_WEAPON, Command
from overtick.sim.components import SWIMMING
from overtick.sim.events import Signalled
from overtick.sim.traits import Objective
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ROCKET
from overtick_server.bots.aiming import BEST_RANGE, best_weapon
from overtick_server.bots.bot import Bot
from overtick_server.bots.brain import Brain
from overtick_server.bots.combat_movement import Missile
from overtick_server.bots.flag_tactics import FlagTactics
from overtick_server.bots.navigation.terrain import is_airborne
from overtick_server.bots.path_following.navigator import Navigator
from overtick_server.bots.perception import LOOK_TICKS, SIGHT, Noise, Perception
from overtick_server.bots.tactics import Tactics

_GLANCE_TICKS: Final = TICK_RATE  # How long the bot faces an enemy's last known position.
_WARY_TICKS: Final = 2 * TICK_RATE  # How long the bot weaves after a hit.
_USUAL_RANGE: Final = 500.0
_STANDOFF_TICKS: Final = 5 * TICK_RATE  # After a fight this long, the bot moves on while it shoots.
_HOP_SHARE: Final = 0.3  # The share of strafe moves that are jumps, for a bot that dodges everything.
_CIRCLING_RANGE_MAX: Final = 1400.0


class ArenaBrain(Brain):
    """Looks and decides once in LOOK_TICKS. Until it has a navigation graph it only stands and shoots."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.tactics: Tactics | None = None
        self._perception: Final = Perception(bot)
        self._fight_started_tick = 0
        self._hurt_tick = -_WARY_TICKS
        self._dodged = 0

    def start_tactics(self, navigator: Navigator) -> None:
        if self.world.traits.objective is Objective.FLAGS:
            self.tactics = FlagTactics(self.bot, navigator, self._perception)
        else:
            self.tactics = Tactics(self.bot, navigator, self._perception)

    def start_life(self) -> None:
        super().start_life()
        self._perception.forget()
        if self.tactics is not None:
            self.tactics.start_life()

    def hear(self, noise: Noise) -> None:
        if noise.position.distance(self.body.position) < noise.reach:
            self._perception.hear(noise)
            if noise.item and self.tactics is not None:
                self.tactics.item_goals.mark_taken(noise.item, just_taken=True)

    def take_order(self, order: Signalled) -> None:
        if self.tactics is not None:
            self.tactics.take_order(order)

    def notice_hit(self, attacker: int, source: Vec3) -> None:
        """A hit shows where it came from, as it does to a player."""
        self._hurt_tick = self.world.tick
        self._perception.hear(Noise(attacker, source, SIGHT))

    def is_fighting(self) -> bool:
        return not self.movement.is_idle()

    def act(self, missiles: list[Missile]) -> Command:
        select = KEEP_WEAPON
        if (self.world.tick + self.actor) % LOOK_TICKS == 0:
            select = self._decide(missiles)
        if self.movement.is_moving():
            self.movement.steer(self.controls)
        elif self.tactics is not None:
            self._travel(self.tactics)
        if self.navigator is not None and self.navigator.wants_rocket():
            self.aimer.look_down()
            return self.controls.command(self.aimer.yaw, self.aimer.pitch, 0, ROCKET)
        buttons = FIRE if self._aim() else 0
        return self.controls.command(self.aimer.yaw, self.aimer.pitch, buttons, select)

    def _travel(self, tactics: Tactics) -> None:
        goal = tactics.navigator.goal
        tactics.navigator.steer(self.controls)
        if self._is_under_fire() and not tactics.navigator.is_committed():
            self.movement.weave(self.controls)
        if goal is not None and tactics.navigator.goal is None:
            # A new goal is chosen at once, or the bot would visibly hesitate.
            tactics.update(self.aimer.view())

    def _is_under_fire(self) -> bool:
        return self.bot.skill.dodging > 0.0 and self.world.tick - self._hurt_tick < _WARY_TICKS

    def _decide(self, missiles: list[Missile]) -> int:
        """Returns the weapon to hold."""
        tactics, view, body = self.tactics, self.aimer.view(), self.body
        self._perception.look(view, 0 if tactics is None else tactics.wanted_enemy())
        enemy = self._perception.sighting()
        distance = _USUAL_RANGE if enemy is None else enemy.position.distance(body.position)
        weapon = best_weapon(self.world.inventories[self.actor], distance)
        if enemy is None or self.world.tick - self._fight_started_tick > 2 * _STANDOFF_TICKS:
            self._fight_started_tick = self.world.tick
        if tactics is None or tactics.navigator.is_committed() or is_airborne(body):
            return weapon
        tactics.update(view)
        tactics.navigator.takes_risks = self.bot.skill.tricks and (enemy is None or tactics.keeps_route())
        self._dodge(missiles, view)
        fight_ticks = self.world.tick - self._fight_started_tick
        is_standoff = fight_ticks < _STANDOFF_TICKS and distance < _CIRCLING_RANGE_MAX
        if enemy is not None and is_standoff and not self.movement.is_moving() and not tactics.keeps_route():
            self.movement.circle(enemy.position, BEST_RANGE[weapon], self.bot.skill.dodging * _HOP_SHARE)
        if self.movement.is_moving():
            tactics.navigator.reroute()
        return weapon

    def _dodge(self, missiles: list[Missile], view: Vec3) -> None:
        for missile in missiles:
            is_threat = missile.owner != self.actor and missile.threatens(self.body.position)
            if is_threat and missile.entity != self._dodged and self._perception.sees(missile.position, view):
                self._dodged = missile.entity
                hostile = not self.world.are_allies(self.actor, missile.owner)
                if hostile and self.random.random() < self.bot.skill.dodging:
                    self.movement.dodge(missile)
                return

    def _holds_fire(self, enemy_at: Vec3) -> bool:
        tactics, is_calm = self.tactics, self.world.tick - self._hurt_tick >= _WARY_TICKS
        return is_calm and tactics is not None and tactics.holds_fire(enemy_at.distance(self.body.position))

    def _aim(self) -> bool:
        """Returns whether to fire."""
        perception, navigator, aimer, body = self._perception, self.navigator, self.aimer, self.body
        enemy = perception.sighting()
        if enemy is not None:
            return aimer.engage(enemy) and not self._holds_fire(enemy.position)
        if navigator is not None and navigator.shoot_at is not None:
            return aimer.look_at(navigator.shoot_at)
        heading = None if navigator is None else navigator.heading()
        # A swimmer gets out only by facing the bank.
        swimming = body.depth >= SWIMMING
        is_recent = self.world.tick - perception.last_known_tick < _GLANCE_TICKS
        if perception.last_known is not None and is_recent and not swimming:
            aimer.look_at(perception.last_known.raised(12.0))
        elif heading is not None and swimming:
            aimer.look_at(heading.with_z(body.eye().z))
        elif heading is not None and (heading - body.position).flat_length() > 32.0:
            aimer.look_at(heading.with_z(body.eye().z + (heading.z - body.position.z) * 0.4))
        return False
