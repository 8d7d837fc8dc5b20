"""Goal selection for an arena bot. A mode with an objective other than fighting has a subclass."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.events import Signalled
from overtick.sim.kinds import Signal
from overtick.sim.units import TICK_RATE
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.item_goals import ItemGoals, is_armed
from overtick_server.bots.navigation.graph import Goal, NavNode
from overtick_server.bots.navigation.kinds import CAN_RETURN, IN_WATER, ON_MOVER, PORTAL
from overtick_server.bots.path_following.navigator import Navigator
from overtick_server.bots.perception import Perception

ANYWHERE: Final = 1e9
ORDER_TICKS: Final = 60 * TICK_RATE
_HURT: Final = 45
_NOTICE_REACH: Final = 700.0
_RETHINK_TICKS: Final = 20 * TICK_RATE
_CHASE_TICKS: Final = 2 * TICK_RATE
_FAILURES_MAX: Final = 1  # After more failed goals in a row, the bot moves and tries from elsewhere.
_WANDER_TRIES: Final = 12
_POST_REACH: Final = 200.0
_ARRIVAL_REACH: Final = 64.0


def is_firm_ground(node: NavNode) -> bool:
    return node.flags & (ON_MOVER | IN_WATER | PORTAL | CAN_RETURN) == CAN_RETURN


class Tactics(BotPart):
    """Collects the items that the bot needs, hunts enemies that it has heard, and otherwise wanders."""

    def __init__(self, bot: Bot, navigator: Navigator, perception: Perception) -> None:
        super().__init__(bot)
        self.navigation: Final = navigator.navigation
        self.perception: Final = perception
        self.navigator: Final = navigator
        self.item_goals: Final = ItemGoals(bot, navigator.navigation)
        self.destination: Vec3 | None = None  # A plug-in's choice, which comes before all others.
        self._goal: Goal | None = None
        self._chosen_tick = 0
        self._was_needy = False
        self._failures = 0
        self._order: Signalled | None = None
        self._order_until = 0

    def take_order(self, order: Signalled) -> None:
        self._order, self._order_until = order, self.world.tick + ORDER_TICKS
        if not self.navigator.is_committed():
            self.navigator.go(None)

    def order(self) -> Signalled | None:
        """The order in force. It lapses with time, and when its giver leaves the side."""
        order = self._order
        holds = order is not None and self.world.tick < self._order_until
        return (
            order if order is not None and holds and self.world.are_allies(self.actor, order.actor) else None
        )

    def _post(self) -> Vec3 | None:
        """The place that the order keeps the bot near."""
        order = self.order()
        if order is None or order.signal is not Signal.FOLLOW:
            return None if order is None else order.position
        leader = self.world.pawn(order.actor)
        return leader.body.position if leader.vitals.alive() else None

    def start_life(self) -> None:
        self._goal = None

    def wanted_enemy(self) -> int:
        """The actor to shoot before anyone else, or 0."""
        return 0

    def holds_fire(self, distance: float) -> bool:
        """Whether to leave the enemy in sight alone, for as long as the bot is not hit."""
        return False

    def keeps_route(self) -> bool:
        """Whether the bot keeps to its route in a fight, and does not stop to circle the enemy."""
        goal, post = self.navigator.goal, self._post()
        if self.destination is not None:
            return self.destination.distance(self.body.position) > _ARRIVAL_REACH
        if post is not None and post.distance(self.body.position) > 2.0 * _POST_REACH:
            return True
        if goal is None or goal.entity not in self.world.items:
            return False
        return self._is_needy() or goal.position.distance(self.body.position) < 200.0

    def update(self, view: Vec3) -> None:
        if self.navigator.goal is None or self.is_outdated(view):
            self._learn_from_last_goal()
            self._failures = self._failures + 1 if self.navigator.failed else 0
            nearby = self.navigator.goal_nearby() if self._failures > _FAILURES_MAX else None
            self._goal, self._chosen_tick = nearby or self.choose(), self.world.tick
            self._was_needy = self._is_needy()
            self.navigator.go(self._goal)

    def is_outdated(self, view: Vec3) -> bool:
        goal, world, age = self.navigator.goal, self.world, self.world.tick - self._chosen_tick
        if goal is None or (self._is_needy() and not self._was_needy):
            return True
        if self.destination is not None:
            return age > TICK_RATE and self.destination.distance(goal.position) > _ARRIVAL_REACH
        if (post := self._post()) is not None:
            return age > TICK_RATE and post.distance(goal.position) > 2.0 * _POST_REACH
        if goal.entity in world.items:
            near = goal.position.distance(self.body.position) < _NOTICE_REACH
            gone = near and not world.is_available(goal.entity) and self.perception.sees(goal.position, view)
            if gone and not self.item_goals.knows_taken(goal.entity):
                self.item_goals.mark_taken(goal.entity, just_taken=False)
            return age > _RETHINK_TICKS or not self.item_goals.expects(goal.entity, goal.position)
        return goal.entity == 0 and age > _CHASE_TICKS and self.perception.last_known_tick > self._chosen_tick

    def choose(self) -> Goal | None:
        at, last_known, post = self.body.position, self.perception.last_known, self._post()
        if self.destination is not None and not self.navigator.failed:
            goal = self.navigator.goal_at(self.destination)
            if goal is not None:
                return goal
        if post is not None and not self.navigator.failed:
            goal = self.item_goals.choose(post, _POST_REACH, 10.0) or self.wander(post, _POST_REACH)
            if goal is not None:
                return goal
        if last_known is not None and not self._is_needy() and last_known.distance(at) > 96.0:
            goal = self.item_goals.choose(at, ANYWHERE, 30.0) or self.navigator.goal_at(last_known)
            if goal is not None and self.navigation.nodes[goal.edge.end].flags & CAN_RETURN:
                return goal
        return self.item_goals.choose(at, ANYWHERE, 3.0) or self.wander(at, ANYWHERE)

    def wander(self, around: Vec3, reach: float) -> Goal | None:
        nodes = self.navigation.nodes if reach == ANYWHERE else self.navigation.nodes_near(around, reach)
        for tries_left in range(_WANDER_TRIES if nodes else 0, 0, -1):
            node = nodes[int(self.random.random() * len(nodes))]
            is_far = node.position.distance(self.body.position) > 128.0
            if (is_far and is_firm_ground(node)) or tries_left == 1:
                return self.navigator.goal_at(node.position)
        return None

    def _is_needy(self) -> bool:
        vitals = self.world.vitals[self.actor]
        weak = vitals.health + vitals.armor < _HURT or not is_armed(self.world.inventories[self.actor])
        return weak and bool(self.world.items)

    def _learn_from_last_goal(self) -> None:
        goal = self._goal
        if goal is None or self.navigator.goal is not None:
            return
        if goal.entity in self.world.items:
            is_here = goal.position.distance(self.body.position) < 96.0
            if self.navigator.failed or (is_here and not self.item_goals.knows_taken(goal.entity)):
                self.item_goals.avoid(goal.entity)
        elif goal.entity == 0 and not self.perception.enemy:
            self.perception.last_known = None
