"""Path following: plans one bot's route, steers along it, presses its switches and recovers when stuck."""

from typing import Final

from overtick.geom.angles import TURN, direction
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import AIR, SWIMMING
from overtick.sim.movement import SPEED
from overtick.sim.units import TICK_RATE
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.navigation.graph import Goal, NavEdge, NavGraph, NavNode
from overtick_server.bots.navigation.kinds import ALWAYS, DROP, ON_MOVER, PAD, PORTAL, RIDE, ROCKET_JUMP, WALK
from overtick_server.bots.navigation.steering import DONE, FAILED, Controls, Steering, steering_for
from overtick_server.bots.navigation.terrain import ARRIVED, is_airborne
from overtick_server.bots.path_following.astar import AStarSearch
from overtick_server.bots.path_following.avoidance import LocalAvoidance
from overtick_server.bots.path_following.conditions import ConditionChecker
from overtick_server.bots.path_following.tricks import HopSteering, RocketJumps, cut_by_rocket_jump

_LOCATE_REACH: Final = 128.0
_AT_WAYPOINT: Final = 40.0
_LOCATE_TRIES: Final = 5
_LOCATE_COST: Final = 40  # The cost of finding the start node, in nodes of the search budget.
_SWITCH_GOALS_MAX: Final = 4
_FAILURES_MAX: Final = 4
_FAILURE_PENALTY: Final = 400
_FAILED_EDGES_MAX: Final = 64
_WAIT_TICKS_MAX: Final = 6 * TICK_RATE
_ROUND_TRIP_TICKS_MAX: Final = 30 * TICK_RATE  # The longest wait for a cyclic mover, which is sure to come.
_STALL_TICKS: Final = 40
_SHOT_TICKS: Final = 2 * TICK_RATE
_SWERVE_TICKS: Final = 8
_RANDOM_WALK_EDGES: Final = 24
_CREEP: Final = 0.05  # Units a tick.
_CLEAR_OF_LIFT: Final = 24.0


class Navigator(BotPart):
    """Takes one bot to a goal. `goal` is None once the bot has arrived or given up; `failed` says which.

    While `shoot_at` is set, the brain must shoot at that point to open the way.
    """

    def __init__(self, bot: Bot, navigation: NavGraph) -> None:
        super().__init__(bot)
        self.goal: Goal | None = None
        self.failed = False
        self.takes_risks = False  # Whether it may strafe-jump and rocket-jump where the graph does not ask.
        self.chosen: Goal | None = None  # The goal, of those last given, to which a route was found.
        self.shoot_at: Vec3 | None = None
        self.navigation: Final = navigation
        self._checker: Final = ConditionChecker(bot, navigation)
        self._choices: list[Goal] = []  # The candidate goals, until a search has found the nearest.
        self._avoidance: Final = LocalAvoidance(bot)
        # A stack of switches to press first, each with the condition that it is for.
        self._switch_goals: Final[list[tuple[Goal, int]]] = []
        self._edge_penalties: Final[dict[NavEdge, int]] = {}
        self._search: AStarSearch | None = None
        self._route: list[NavEdge] = []  # The edges still to follow, in reverse order.
        self._steering: Steering | None = None
        self._has_set_out = False
        self._failures = 0
        self._deadline_tick = 0
        self._waited_ticks = 0
        self._lost_ticks = 0  # The total time spent waiting for this edge's condition.
        self._progress_at = ZERO
        self._progress_tick = 0
        self._rocket_jumps: RocketJumps | None = None

    def goal_at(self, position: Vec3) -> Goal | None:
        """A goal for an arbitrary place, such as where an enemy was heard."""
        for node in self.navigation.nodes_near(position, _LOCATE_REACH)[:_LOCATE_TRIES]:
            if not node.flags & PORTAL and self.terrain.space.is_clear(node.position, position):
                end = self.terrain.walk(node.position, position).end
                return Goal(0, position, node.side_edge(WALK, end), False)
        return None

    def goal_nearby(self) -> Goal | None:
        """The far end of a random walk over open edges, which is reachable even when nothing else is."""
        node = farthest = self._locate()
        if node is None or farthest is None:
            return None
        at = self.body.position
        for _ in range(_RANDOM_WALK_EDGES):
            edges = [edge for edge in node.edges if self._checker.is_open(edge.condition)]
            edges = [edge for edge in edges if edge.kind == WALK] or edges
            node = self.navigation.nodes[self.random.choice(edges).end] if edges else node
            if not node.flags & PORTAL and node.position.distance(at) > farthest.position.distance(at):
                farthest = node
        return Goal(0, farthest.position, farthest.side_edge(WALK, farthest.position), False)

    def go(self, goal: Goal | None) -> None:
        self.go_to_nearest([] if goal is None else [goal])

    def go_to_nearest(self, goals: list[Goal]) -> None:
        self.goal, self._choices = goals[0] if goals else None, goals
        self.failed, self._failures = False, 0
        self.chosen = None if goals else self.chosen
        self._switch_goals.clear()
        self.reroute()

    def reroute(self) -> None:
        self._route, self._steering, self._search, self.shoot_at = [], None, None, None

    def is_committed(self) -> bool:
        return self._steering is not None and self._waited_ticks == 0 and self._steering.is_committed()

    def wants_rocket(self) -> bool:
        steering = self._steering
        return steering is not None and steering.edge.kind == ROCKET_JUMP and self.body.ground != AIR

    def heading(self) -> Vec3 | None:
        """A place a little way along the route, for the bot to look at."""
        if self._steering is None:
            return None
        edge = self._steering.edge
        return self._route[-1].target if self._route and edge.kind in (WALK, RIDE) else edge.target

    def way_left(self) -> int:
        """The cost of the rest of the route, which is about its length."""
        return sum([edge.cost for edge in self._route])

    def plan(self, budget: int) -> int:
        """Works on the route, if one is wanted, and returns what is left of the tick's budget."""
        if self.goal is None or self._steering is not None or self._avoidance.is_active():
            return budget
        goals = [self._switch_goals[-1][0]] if self._switch_goals else self._choices
        if self._search is None:
            if not self._is_settled():
                return budget
            start = self._locate()
            if start is None:
                self._fail()
                return budget - _LOCATE_COST
            penalties = self._checker.penalties([condition for _, condition in self._switch_goals])
            ends = [goal.edge.start for goal in goals]
            self._search = AStarSearch(self.navigation, start.index, ends, penalties, self._edge_penalties)
            budget -= _LOCATE_COST
        budget = self._search.advance(budget)
        if self._search.done:
            route, end, self._search = self._search.route, self._search.end, None
            nearest = next(goal for goal in goals if goal.edge.start == end)
            if route is not None and not self._switch_goals:
                self.goal, self.chosen, self._choices = nearest, nearest, [nearest]
            self._set_out(nearest, route)
        return budget

    def enter_portal(self) -> None:
        """Call when a jump pad or a teleporter has just moved the body."""
        edge = None if self._steering is None else self._steering.edge
        self._avoidance.stop()
        if edge is not None and self.navigation.nodes[edge.end].flags & PORTAL and self._route:
            self._next_edge()
        elif edge is None or edge.kind != PAD:
            self.reroute()
            for node in self.navigation.nodes_near(self.body.position, _LOCATE_REACH)[:16]:
                if node.edges and node.edges[0].kind == PAD and self.body.velocity.z > 0.0:
                    self._begin(node.edges[0])
                    break

    def steer(self, controls: Controls) -> None:
        body, steering, tick = self.body, self._steering, self.world.tick
        if steering is not None and (tick + body.entity) % _SWERVE_TICKS == 0:
            self._give_way(steering)
            steering = self._steering
        if self._avoidance.is_active():
            self._avoidance.steer(controls)
        elif steering is None:
            self._idle(controls)
        elif self.shoot_at is not None:
            controls.release()
            if tick > self._deadline_tick:
                self._arrive()
        elif self._must_wait(steering):
            self._stand_clear(steering.edge, controls)
            self._waited_ticks += 1
            self._deadline_tick, self._progress_tick = self._deadline_tick + 1, tick
            self._lost_ticks += 1 if self._has_set_out else 0
            if self._lost_ticks > _WAIT_TICKS_MAX or self._waited_ticks > _ROUND_TRIP_TICKS_MAX:
                self._fail()
        else:
            self._waited_ticks = 0
            status = steering.steer(body, controls)
            if status == DONE:
                self._next_edge()
            elif status == FAILED or tick > self._deadline_tick or self._has_stalled(steering):
                self._fail()

    def _idle(self, controls: Controls) -> None:
        controls.release()
        if is_airborne(self.body) and self._progress_at != ZERO:
            controls.glide(self.body, self._progress_at)

    def _stand_clear(self, edge: NavEdge, controls: Controls) -> None:
        """Waits where the edge starts. Any nearer, the bot might stand under a lift and keep it up."""
        line = self._waiting_place(edge) - self.body.position
        controls.release()
        if self.body.depth >= SWIMMING:
            controls.swim(line)
        elif line.flat_length() > 4.0 and abs(line.z) < _AT_WAYPOINT:
            controls.run(self.body, line, min(SPEED, 70.0 + 8.0 * line.flat_length()))

    def _waiting_place(self, edge: NavEdge) -> Vec3:
        """The start of a drop can overhang the shaft, where the bot would hold up the lift that it awaits."""
        start, end = self.navigation.nodes[edge.start], self.navigation.nodes[edge.end]
        if edge.kind != DROP or start.flags & ON_MOVER or not end.flags & ON_MOVER:
            return start.position
        mover = self.world.space.movers_by_entity.get(self.navigation.conditions[edge.condition].mover)
        if mover is None:
            return start.position
        away = start.position - (mover.solid.mins.lerp(mover.solid.maxs, 0.5) + mover.offset)
        size = mover.solid.maxs - mover.solid.mins
        is_across_x = abs(away.x) - size.x / 2 > abs(away.y) - size.y / 2
        way = Vec3(away.x, 0.0, 0.0) if is_across_x else Vec3(0.0, away.y, 0.0)
        place = start.position.along(way.unit(), _CLEAR_OF_LIFT)
        return place if self.terrain.is_firm(place) else start.position

    def _give_way(self, steering: Steering) -> None:
        edge, body = steering.edge, self.body
        if edge.kind == WALK and self._route and self._route[-1].kind == RIDE:
            self._share_platform(edge.target, self._route[-1])
        if edge.kind != WALK or body.ground != 0 or self._waited_ticks or self._avoidance.is_active():
            return
        if self.world.tick < self._deadline_tick and self.shoot_at is None:
            other = self._avoidance.pass_by(edge.target)
            is_taken = other is not None and other.position.distance(edge.target) < _AT_WAYPOINT
            if is_taken and self._route and not steering.halts:
                self._next_edge()

    def _share_platform(self, middle: Vec3, ride: NavEdge) -> None:
        """Rides from where the bot stands, if somebody else has the middle of the platform."""
        body, space = self.body, self.world.space
        mover = self.navigation.conditions[ride.condition].mover
        is_on_mover = body.ground == mover and self.terrain.is_firm(body.position)
        if is_on_mover and space.hitboxes_near(body.position.lerp(middle, 0.5), _AT_WAYPOINT, body.entity):
            target = ride.target + (body.position - middle)
            self._route[-1] = NavEdge(RIDE, ride.start, ride.end, target, ride.cost, ride.condition)
            self._next_edge()

    def _is_settled(self) -> bool:
        """Whether the bot is neither falling nor carried, so that a route's start will still be valid."""
        mover = self.world.space.movers_by_entity.get(self.body.ground)
        # A bobbing platform never quite stops, but it is slow as it turns.
        carried = mover is not None and mover.offset.distance(mover.previous_offset) > _CREEP
        return not carried and not is_airborne(self.body)

    def _locate(self) -> NavNode | None:
        position = self.body.position
        near = self.navigation.nodes_near(position, _LOCATE_REACH)
        for node in [node for node in near if node.edges and not node.flags & PORTAL][:_LOCATE_TRIES]:
            if self.terrain.reaches(position, node.position):
                return node
        return None

    def _set_out(self, goal: Goal, route: list[NavEdge] | None) -> None:
        if route is None:
            self._give_up()
            return
        for edge in reversed(route):
            if edge.kind != RIDE and self._fetch_switch(edge):
                return
        self._route = [goal.edge, *route]
        start = self.navigation.nodes[self._route[-1].start]
        self._route.append(NavEdge(WALK, start.index, start.index, start.position, int(_LOCATE_REACH)))
        self._next_edge()

    def _fetch_switch(self, edge: NavEdge) -> bool:
        switch = self._checker.switch_for(edge.condition, self.body.position)
        if switch is None or len(self._switch_goals) >= _SWITCH_GOALS_MAX:
            return False
        self._switch_goals.append((switch, edge.condition))
        self.reroute()
        return True

    def _current_goal(self) -> Goal | None:
        """The switch that must be pressed first, or else the goal itself."""
        return self._switch_goals[-1][0] if self._switch_goals else self.goal

    def _next_edge(self) -> None:
        route, goal = self._route, self._current_goal()
        if route:
            if self.takes_risks and self._steering is not None and self.body.ground == 0:
                self._rocket_jumps = self._rocket_jumps or RocketJumps(self.world, self.terrain)
                cut_by_rocket_jump(self.bot, self._rocket_jumps, self._steering.edge.target, route)
            edge = route.pop()
            if route and self._can_cut(edge, route[-1]):
                edge = route.pop()
            if not self._fetch_switch(edge):
                self._begin(edge)
        elif self._steering is None or goal is None or self._steering.edge is not goal.edge:
            self.reroute()  # The edge that ended was an unplanned flight from a jump pad.
        elif goal.shot:
            self.shoot_at, self._deadline_tick = goal.position, self.world.tick + _SHOT_TICKS
        else:
            self._arrive()

    def _can_cut(self, edge: NavEdge, after: NavEdge) -> bool:
        if edge.kind != WALK or after.kind != WALK or edge.condition != ALWAYS or after.condition != ALWAYS:
            return False
        probe = self.terrain.walk(self.body.position, after.target, careful=True)
        return probe.outcome == ARRIVED and probe.penalty == 0 and abs(probe.end.z - after.target.z) < 2.0

    def _begin(self, edge: NavEdge) -> None:
        hops = self.takes_risks and edge.kind == WALK and edge.condition == ALWAYS
        steering = self._steering = (
            HopSteering(edge, self.terrain) if hops else steering_for(edge, self.terrain)
        )
        self._has_set_out, self._lost_ticks = False, 0
        if self._route:
            after = self._route[-1]
            steering.halts = after.kind != WALK or after.condition != ALWAYS
        else:
            goal = self._current_goal()
            steering.halts = goal is not None and (goal.position - edge.target).flat_length() > 4.0
        seconds = 2.0 + (edge.cost + edge.target.distance(self.body.position)) / SPEED
        slack_ticks = _WAIT_TICKS_MAX if edge.condition != ALWAYS else 0
        self._deadline_tick = self.world.tick + int(seconds * TICK_RATE) + slack_ticks
        self._progress_at, self._progress_tick, self._waited_ticks = self.body.position, self.world.tick, 0

    def _must_wait(self, steering: Steering) -> bool:
        """Whether to wait for the edge's condition.

        A bot walks up to a door, which opens it. It waits for a mover that it must stand on or jump past.
        """
        edge, checker = steering.edge, self._checker
        self._has_set_out = self._has_set_out or checker.is_time(edge)
        if not self._has_set_out:
            return True
        if edge.kind in (RIDE, ROCKET_JUMP) or self.body.ground != 0 or checker.is_open(edge.condition):
            return False
        is_locked = self.navigation.conditions[edge.condition].key != 0
        ends_on_mover = bool(self.navigation.nodes[edge.end].flags & ON_MOVER)
        return edge.kind != WALK or (ends_on_mover and not is_locked)

    def _has_stalled(self, steering: Steering) -> bool:
        body, tick = self.body, self.world.tick
        if tick - self._progress_tick < _STALL_TICKS or is_airborne(body):
            return False
        moved = body.position.distance(self._progress_at) > 12.0
        self._progress_at, self._progress_tick = body.position, tick
        if moved or self._checker.is_open(steering.edge.condition):
            return not moved
        if self.navigation.conditions[steering.edge.condition].mover not in self.terrain.path_movers:
            self._lost_ticks += _STALL_TICKS
        return self._lost_ticks > _WAIT_TICKS_MAX

    def _arrive(self) -> None:
        if self._switch_goals:
            self._checker.press(self._switch_goals.pop()[0].entity)
            self.reroute()
        else:
            self.go(None)

    def _fail(self) -> None:
        """Steps aside, penalises the edge in later searches, and plans again, up to _FAILURES_MAX times."""
        if self._steering is not None:
            if len(self._edge_penalties) >= _FAILED_EDGES_MAX:
                del self._edge_penalties[next(iter(self._edge_penalties))]
            edge, penalty = self._steering.edge, _FAILURE_PENALTY + int(self._lost_ticks * SPEED / TICK_RATE)
            self._edge_penalties[edge] = self._edge_penalties.get(edge, 0) + penalty
        self._step_aside(lost=self._steering is None)
        self._failures += 1
        self.reroute()
        if self._failures > _FAILURES_MAX:
            self._give_up()

    def _give_up(self) -> None:
        self.go(None)
        self.failed = True

    def _step_aside(self, lost: bool) -> None:
        """Retreats to safe ground. Failing that, or if it is off the graph, the bot runs at a nearby node."""
        if lost or not self._avoidance.retreat():
            position, way = self.body.position, direction(int(self.random.random() * TURN), 0)
            near = self.navigation.nodes_near(position, 2.0 * _LOCATE_REACH)[:8]
            target = self.random.choice(near).position if near else position.along(way, _LOCATE_REACH)
            self._avoidance.dash(target)
