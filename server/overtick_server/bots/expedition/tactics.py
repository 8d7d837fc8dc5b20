"""Goal selection in an expedition: the leader collects items and goes to the exit; the rest follow."""

from typing import Final

from overtick.sim.components import Hitbox
from overtick.sim.items import ITEMS, NEVER
from overtick.sim.kinds import Team
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ROCKET, usable
from overtick.sim.world import World
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.navigation.graph import Goal
from overtick_server.bots.path_following.navigator import Navigator

_TRIES_MAX: Final = 2  # The attempts at a treasure or an extra life. A key is never given up.
_CLOSE: Final = 240.0
_FAR: Final = 340.0
_FOLLOW_TICKS: Final = TICK_RATE


def leader_of(world: World) -> int:
    """The actor whom bots follow: a person with lives left, or else the first bot that has some.

    People come first, so that no bot ends a world that they are still playing.
    """
    leader = 0
    for actor in sorted(world.explorers):
        player = world.players.get(actor)
        if player is not None and player.team is not Team.SPECTATOR and world.explorers[actor].lives:
            if not player.bot:
                return actor
            leader = leader or actor
    return leader


class ExpeditionTactics(BotPart):
    def __init__(self, bot: Bot, navigator: Navigator) -> None:
        super().__init__(bot)
        world, navigation = bot.world, navigator.navigation
        ways = world.level.of_kind("trigger_changelevel", world.traits.map_mode)
        exits = [FIRST_PLACED + way.index for way in ways]
        self.navigator: Final = navigator
        self.leads = False
        self._exits: Final = [goal for goal in navigation.goals.values() if goal.entity in exits]
        self._pickups: Final = [goal for goal in navigation.goals.values() if goal.entity in world.items]
        self._tries: Final[dict[int, int]] = {}
        self._is_gathering = False
        self._chosen_tick = 0
        self._chosen_at = self.body.position

    def update(self) -> None:
        world, navigator, leader = self.world, self.navigator, leader_of(self.world)
        goal, led = navigator.goal, self.leads
        self.leads = leader == self.actor
        if self.leads != led or (goal is not None and not world.is_available(goal.entity)):
            navigator.go(None)
        if not self.leads:
            for hitbox in world.space.hitboxes:
                if hitbox.entity == leader:
                    self._follow(hitbox)
        elif navigator.goal is None:
            self._lead()

    def _lead(self) -> None:
        """Goes to the nearest wanted item, or to the exit once none can be reached."""
        navigator, last = self.navigator, self.navigator.chosen
        if last is not None:
            self._tries[last.entity] = self._tries.get(last.entity, 0) + 1
        wanted = [goal for goal in self._pickups if self._wants(goal)]
        self._is_gathering = bool(wanted) and not (self._is_gathering and navigator.failed and last is None)
        navigator.go_to_nearest(wanted if self._is_gathering else self._exits)

    def _wants(self, goal: Goal) -> bool:
        world, actor = self.world, self.actor
        kind = ITEMS[world.items[goal.entity].kind]
        if not world.is_available(goal.entity):
            return False
        if kind.key:
            return not world.vitals[actor].keys & kind.key
        if kind.respawn_s == NEVER:
            return self._tries.get(goal.entity, 0) < _TRIES_MAX
        return kind.gives_weapon and kind.weapon == ROCKET and not usable(world.inventories[actor], ROCKET)

    def _follow(self, leader: Hitbox) -> None:
        world, navigator, body = self.world, self.navigator, self.body
        goal, distance = navigator.goal, leader.position.distance(body.position)
        is_due = world.tick - self._chosen_tick >= _FOLLOW_TICKS
        is_near = body.ground == 0 and distance < (_FAR if goal is None else _CLOSE)
        if is_near and world.space.is_clear(body.eye(), leader.eye()):
            navigator.go(None)
        elif is_due and (goal is None or self._is_stale(goal, leader)):
            self._chosen_tick, self._chosen_at = world.tick, body.position
            if navigator.failed:  # The route may need a rocket jump, so the bot fetches a launcher.
                arms = [goal for goal in self._pickups if ITEMS[world.items[goal.entity].kind].ammo]
                navigator.go_to_nearest([goal for goal in arms if self._wants(goal)])
            else:
                navigator.go(navigator.goal_at(leader.position) or goal)

    def _is_stale(self, goal: Goal, leader: Hitbox) -> bool:
        """Whether the leader has moved away from the goal.

        A bot that makes no progress keeps its goal, because a new one would reset its count of failures.
        """
        gets_on = self.body.position.distance(self._chosen_at) > _CLOSE
        return gets_on and not goal.entity and leader.position.distance(goal.position) > _FAR
