"""Where one bot goes next. A mode that has more to it than fighting has a subclass."""

from random import Random
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_server.bots.foraging import Forager, is_armed
from overtick_server.bots.navigation.graph import ABOARD, AFLOAT, PORTAL, RETURNS, Goal, Navigation, Node
from overtick_server.bots.navigation.traveller import Traveller
from overtick_server.bots.senses import Senses

ANYWHERE: Final = 1e9
_HURT: Final = 45
_NOTICE_REACH: Final = 700.0
_RETHINK_TICKS: Final = 20 * TICK_RATE
_CHASE_TICKS: Final = 2 * TICK_RATE
_FAILURES_MAX: Final = 1  # Of goals in a row, before it takes a stroll and tries from there.
_WANDER_TRIES: Final = 12


def is_firm_ground(node: Node) -> bool:
    return node.flags & (ABOARD | AFLOAT | PORTAL | RETURNS) == RETURNS


class Tactics:
    """Gathers what it needs, hunts what it has heard, and else wanders."""

    def __init__(
        self,
        world: World,
        navigation: Navigation,
        actor: int,
        senses: Senses,
        traveller: Traveller,
        random: Random,
    ) -> None:
        self.world: Final = world
        self.navigation: Final = navigation
        self.actor: Final = actor
        self.body: Final = world.bodies[actor]
        self.senses: Final = senses
        self.traveller: Final = traveller
        self.forager: Final = Forager(world, navigation, actor, random)
        self.random: Final = random
        self._goal: Goal | None = None
        self._chosen_tick = 0
        self._was_needy = False
        self._failures = 0

    def start_life(self) -> None:
        self._goal = None
        self.traveller.go(None)

    def wanted_foe(self) -> int:
        """Whom to shoot before anyone else, or 0."""
        return 0

    def presses_on(self) -> bool:
        """Whether to keep to its route in a fight."""
        goal = self.traveller.goal
        return (
            goal is not None
            and goal.entity in self.world.items
            and (self._is_needy() or goal.position.distance(self.body.position) < 200.0)
        )

    def update(self, view: Vec3) -> None:
        if self.traveller.goal is None or self.is_outdated(view):
            self._learn_from_last_goal()
            self._failures = self._failures + 1 if self.traveller.failed else 0
            stroll = self.traveller.goal_nearby() if self._failures > _FAILURES_MAX else None
            self._goal, self._chosen_tick = stroll or self.choose(), self.world.tick
            self._was_needy = self._is_needy()
            self.traveller.go(self._goal)

    def is_outdated(self, view: Vec3) -> bool:
        goal, world, age = self.traveller.goal, self.world, self.world.tick - self._chosen_tick
        if goal is None or (self._is_needy() and not self._was_needy):
            return True
        if goal.entity in world.items:
            near = goal.position.distance(self.body.position) < _NOTICE_REACH
            gone = near and not world.is_available(goal.entity) and self.senses.sees(goal.position, view)
            if gone and not self.forager.awaits(goal.entity):
                self.forager.miss(goal.entity, just_taken=False)
            return age > _RETHINK_TICKS or not self.forager.expects(goal.entity, goal.position)
        return goal.entity == 0 and age > _CHASE_TICKS and self.senses.clue_tick > self._chosen_tick

    def choose(self) -> Goal | None:
        at, clue = self.body.position, self.senses.clue
        if clue is not None and not self._is_needy() and clue.distance(at) > 96.0:
            goal = self.forager.choose(at, ANYWHERE, 30.0) or self.traveller.goal_at(clue)
            if goal is not None and self.navigation.nodes[goal.link.end].flags & RETURNS:
                return goal
        return self.forager.choose(at, ANYWHERE, 3.0) or self.wander(at, ANYWHERE)

    def wander(self, around: Vec3, reach: float) -> Goal | None:
        nodes = self.navigation.nodes if reach == ANYWHERE else self.navigation.nodes_near(around, reach)
        for tries_left in range(_WANDER_TRIES if nodes else 0, 0, -1):
            node = nodes[int(self.random.random() * len(nodes))]
            if (
                is_firm_ground(node) and node.position.distance(self.body.position) > 128.0
            ) or tries_left == 1:
                return self.traveller.goal_at(node.position)
        return None

    def _is_needy(self) -> bool:
        vitals = self.world.vitals[self.actor]
        weak = vitals.health + vitals.armor < _HURT or not is_armed(self.world.inventories[self.actor])
        return weak and bool(self.world.items)

    def _learn_from_last_goal(self) -> None:
        goal = self._goal
        if goal is None or self.traveller.goal is not None:
            return
        if goal.entity in self.world.items:
            missed = goal.position.distance(self.body.position) < 96.0 and not self.forager.awaits(
                goal.entity
            )
            if self.traveller.failed or missed:
                self.forager.shun(goal.entity)
        elif goal.entity == 0 and not self.senses.foe:
            self.senses.clue = None
