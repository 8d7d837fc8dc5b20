"""Takes one bot to a goal: plans a route, follows it, works the switches on it, and gets free if blocked."""

from random import Random
from typing import Final

from overtick.geom.angles import TURN, direction
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import AIR, SWIMMING
from overtick.sim.movement import SPEED
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_server.bots.navigation.gatekeeping import Gatekeeper
from overtick_server.bots.navigation.graph import (
    ABOARD,
    BLAST,
    NO_GATE,
    PAD,
    PORTAL,
    RIDE,
    WALK,
    Goal,
    Link,
    Navigation,
    Node,
)
from overtick_server.bots.navigation.pilots import DONE, FAILED, Controls, Pilot, pilot_for
from overtick_server.bots.navigation.search import Search
from overtick_server.bots.navigation.sidesteps import Sidesteps
from overtick_server.bots.navigation.terrain import ARRIVED, Terrain

_LOCATE_REACH: Final = 128.0
_AT_WAYPOINT: Final = 40.0
_LOCATE_TRIES: Final = 5
_LOCATE_COST: Final = 40  # In nodes of the search budget.
_JOBS_MAX: Final = 4
_FAILURES_MAX: Final = 4
_FAILURE_TOLL: Final = 400
_FAILED_LINKS_MAX: Final = 64
_WAIT_TICKS_MAX: Final = 6 * TICK_RATE
_ROUND_TRIP_TICKS_MAX: Final = 30 * TICK_RATE  # For what keeps a clock, and so is sure to come.
_STALL_TICKS: Final = 40
_SHOT_TICKS: Final = 2 * TICK_RATE
_SWERVE_TICKS: Final = 8
_STROLL_LINKS: Final = 24


class Traveller:
    """`goal` is None once the bot has arrived or given up; `failed` says which.

    While `mark` is set, the way on is opened by shooting at it.
    """

    def __init__(
        self, world: World, navigation: Navigation, terrain: Terrain, actor: int, random: Random
    ) -> None:
        self.goal: Goal | None = None
        self.failed = False
        self.chosen: Goal | None = None  # Of those last given, the one to which a way was found.
        self.mark: Vec3 | None = None
        self._world: Final = world
        self._navigation: Final = navigation
        self._terrain: Final = terrain
        self._random: Final = random
        self._body: Final = world.bodies[actor]
        self._gates: Final = Gatekeeper(world, navigation, terrain, actor)
        self._choices: list[Goal] = []  # Until a search has found the nearest.
        self._sidesteps: Final = Sidesteps(world, terrain, self._body, random)
        self._jobs: Final[list[tuple[Goal, int]]] = []  # Switches to press first, and their gates.
        self._link_tolls: Final[dict[Link, int]] = {}
        self._search: Search | None = None
        self._route: list[Link] = []  # The last link first.
        self._pilot: Pilot | None = None
        self._has_set_out = False
        self._failures = 0
        self._deadline_tick = 0
        self._waited_ticks = 0
        self._lost_ticks = 0  # All the time that this link's gate has cost, however often it has moved.
        self._milestone = ZERO
        self._milestone_tick = 0

    def goal_at(self, position: Vec3) -> Goal | None:
        """A goal for a place that the survey did not know of."""
        for node in self._navigation.nodes_near(position, _LOCATE_REACH)[:_LOCATE_TRIES]:
            if not node.flags & PORTAL and self._terrain.space.is_clear(node.position, position):
                end = self._terrain.walk(node.position, position).end
                cost = int(end.distance(node.position))
                return Goal(0, position, Link(WALK, node.index, node.index, end, cost, NO_GATE), False)
        return None

    def goal_nearby(self) -> Goal | None:
        """The far end of a stroll over open links: there is a way to it even where nothing else has one."""
        node = farthest = self._locate()
        if node is None or farthest is None:
            return None
        at = self._body.position
        for _ in range(_STROLL_LINKS):
            links = [link for link in node.links if self._gates.is_open(link.gate)]
            links = [link for link in links if link.kind == WALK] or links
            node = self._navigation.nodes[self._random.choice(links).end] if links else node
            if not node.flags & PORTAL and node.position.distance(at) > farthest.position.distance(at):
                farthest = node
        stay = Link(WALK, farthest.index, farthest.index, farthest.position, 0, NO_GATE)
        return Goal(0, farthest.position, stay, False)

    def go(self, goal: Goal | None) -> None:
        self.go_to_nearest([] if goal is None else [goal])

    def go_to_nearest(self, goals: list[Goal]) -> None:
        self.goal, self._choices = goals[0] if goals else None, goals
        self.failed, self._failures = False, 0
        self.chosen = None if goals else self.chosen
        self._jobs.clear()
        self.reroute()

    def reroute(self) -> None:
        self._route, self._pilot, self._search, self.mark = [], None, None, None

    def is_committed(self) -> bool:
        return self._pilot is not None and self._waited_ticks == 0 and self._pilot.is_committed()

    def wants_rocket(self) -> bool:
        return self._pilot is not None and self._pilot.link.kind == BLAST and self._body.ground != AIR

    def heading(self) -> Vec3 | None:
        """A place a little way along the route."""
        if self._pilot is None:
            return None
        link = self._pilot.link
        return self._route[-1].target if self._route and link.kind in (WALK, RIDE) else link.target

    def plan(self, budget: int) -> int:
        """Works on the route, if one is wanted, and returns what is left of the tick's budget."""
        if self.goal is None or self._pilot is not None or self._sidesteps.is_active():
            return budget
        goals = [self._jobs[-1][0]] if self._jobs else self._choices
        if self._search is None:
            if not self._is_settled():
                return budget
            start = self._locate()
            if start is None:
                self._fail()
                return budget - _LOCATE_COST
            tolls = self._gates.tolls([gate for _, gate in self._jobs])
            ends = [goal.link.start for goal in goals]
            self._search = Search(self._navigation, start.index, ends, tolls, self._link_tolls)
            budget -= _LOCATE_COST
        budget = self._search.advance(budget)
        if self._search.done:
            route, end, self._search = self._search.route, self._search.end, None
            nearest = next(goal for goal in goals if goal.link.start == end)
            if route is not None and not self._jobs:
                self.goal, self.chosen, self._choices = nearest, nearest, [nearest]
            self._set_out(nearest, route)
        return budget

    def enter_portal(self) -> None:
        """A pad has thrown the body, or a teleporter has sent it, from where it was a tick ago."""
        link = None if self._pilot is None else self._pilot.link
        self._sidesteps.stop()
        if link is not None and self._navigation.nodes[link.end].flags & PORTAL and self._route:
            self._next_link()
        elif link is None or link.kind != PAD:
            self.reroute()
            for node in self._navigation.nodes_near(self._body.position, _LOCATE_REACH)[:16]:
                if node.links and node.links[0].kind == PAD and self._body.velocity.z > 0.0:
                    self._begin(node.links[0])
                    break

    def steer(self, controls: Controls) -> None:
        body, pilot, tick = self._body, self._pilot, self._world.tick
        if pilot is not None and (tick + body.entity) % _SWERVE_TICKS == 0:
            self._give_way(pilot)
            pilot = self._pilot
        if self._sidesteps.is_active():
            self._sidesteps.steer(controls)
        elif pilot is None:
            self._idle(controls)
        elif self.mark is not None:
            controls.release()
            if tick > self._deadline_tick:
                self._arrive()
        elif self._must_wait(pilot):
            self._stand_clear(pilot.link, controls)
            self._waited_ticks += 1
            self._deadline_tick, self._milestone_tick = self._deadline_tick + 1, tick
            self._lost_ticks += 1 if self._has_set_out else 0
            if self._lost_ticks > _WAIT_TICKS_MAX or self._waited_ticks > _ROUND_TRIP_TICKS_MAX:
                self._fail()
        else:
            self._waited_ticks = 0
            status = pilot.steer(body, controls)
            if status == DONE:
                self._next_link()
            elif status == FAILED or tick > self._deadline_tick or self._has_stalled(pilot):
                self._fail()

    def _idle(self, controls: Controls) -> None:
        body = self._body
        controls.release()
        if body.ground == AIR and body.depth < SWIMMING and self._milestone != ZERO:
            controls.glide(body, self._milestone)

    def _stand_clear(self, link: Link, controls: Controls) -> None:
        """Waits where the link starts. Any nearer, it might be under a lift and keep it from coming down."""
        line = self._navigation.nodes[link.start].position - self._body.position
        controls.release()
        if self._body.depth >= SWIMMING:
            controls.swim(line)
        elif line.flat_length() > 4.0 and abs(line.z) < _AT_WAYPOINT:
            controls.run(self._body, line, min(SPEED, 70.0 + 8.0 * line.flat_length()))

    def _give_way(self, pilot: Pilot) -> None:
        link, body = pilot.link, self._body
        if link.kind == WALK and self._route and self._route[-1].kind == RIDE:
            self._share_slot(link.target, self._route[-1])
        if link.kind != WALK or body.ground != 0 or self._waited_ticks or self._sidesteps.is_active():
            return
        if self._world.tick < self._deadline_tick and self.mark is None:
            other = self._sidesteps.pass_by(link.target)
            is_taken = other is not None and other.position.distance(link.target) < _AT_WAYPOINT
            if is_taken and self._route and not pilot.halts:
                self._next_link()

    def _share_slot(self, slot: Vec3, ride: Link) -> None:
        """Rides from where it stands, if somebody else has the middle of the platform."""
        body, space = self._body, self._world.space
        is_aboard = body.ground == self._navigation.gates[ride.gate].mover and self._terrain.is_firm(
            body.position
        )
        if is_aboard and space.hitboxes_near(body.position.lerp(slot, 0.5), _AT_WAYPOINT, body.entity):
            target = ride.target + (body.position - slot)
            self._route[-1] = Link(RIDE, ride.start, ride.end, target, ride.cost, ride.gate)
            self._next_link()

    def _is_settled(self) -> bool:
        """Neither falling nor being carried, so that where it is will still hold when the route is ready."""
        mover = self._world.space.movers_by_entity.get(self._body.ground)
        carried = mover is not None and mover.offset != mover.previous_offset
        return not carried and (self._body.ground != AIR or self._body.depth >= SWIMMING)

    def _locate(self) -> Node | None:
        position = self._body.position
        near = [
            node
            for node in self._navigation.nodes_near(position, _LOCATE_REACH)
            if node.links and not node.flags & PORTAL
        ]
        for node in near[:_LOCATE_TRIES]:
            if self._terrain.reaches(position, node.position):
                return node
        return None

    def _set_out(self, goal: Goal, route: list[Link] | None) -> None:
        if route is None:
            self.go(None)
            self.failed = True
            return
        for link in reversed(route):
            if link.kind != RIDE and self._fetch_switch(link):
                return
        self._route = [goal.link, *route]
        start = self._navigation.nodes[self._route[-1].start]
        self._route.append(Link(WALK, start.index, start.index, start.position, int(_LOCATE_REACH), NO_GATE))
        self._next_link()

    def _fetch_switch(self, link: Link) -> bool:
        switch = self._gates.switch_for(link.gate, self._body.position)
        if switch is None or len(self._jobs) >= _JOBS_MAX:
            return False
        self._jobs.append((switch, link.gate))
        self.reroute()
        return True

    def _next_link(self) -> None:
        route, goal = self._route, self._jobs[-1][0] if self._jobs else self.goal
        if route:
            link = route.pop()
            if route and self._can_cut(link, route[-1]):
                link = route.pop()
            if not self._fetch_switch(link):
                self._begin(link)
        elif self._pilot is None or goal is None or self._pilot.link is not goal.link:
            self.reroute()  # That was a flight that it had not planned.
        elif goal.shot:
            self.mark, self._deadline_tick = goal.position, self._world.tick + _SHOT_TICKS
        else:
            self._arrive()

    def _can_cut(self, link: Link, after: Link) -> bool:
        if link.kind != WALK or after.kind != WALK or link.gate != NO_GATE or after.gate != NO_GATE:
            return False
        stride = self._terrain.walk(self._body.position, after.target, firmly=True)
        return stride.outcome == ARRIVED and stride.toll == 0 and abs(stride.end.z - after.target.z) < 2.0

    def _begin(self, link: Link) -> None:
        pilot = self._pilot = pilot_for(link, self._terrain)
        self._has_set_out, self._lost_ticks = False, 0
        if self._route:
            after = self._route[-1]
            pilot.halts = after.kind != WALK or after.gate != NO_GATE
        elif self._jobs or self.goal is not None:
            goal = self._jobs[-1][0] if self._jobs else self.goal
            pilot.halts = goal is not None and (goal.position - link.target).flat_length() > 4.0
        seconds = 2.0 + (link.cost + link.target.distance(self._body.position)) / SPEED
        slack_ticks = _WAIT_TICKS_MAX if link.gate != NO_GATE else 0
        self._deadline_tick = self._world.tick + int(seconds * TICK_RATE) + slack_ticks
        self._milestone, self._milestone_tick, self._waited_ticks = self._body.position, self._world.tick, 0

    def _must_wait(self, pilot: Pilot) -> bool:
        """A door is walked up to, which opens it. What is to be stood on or leapt through must be there."""
        link = pilot.link
        self._has_set_out = self._has_set_out or self._gates.is_time(link)
        if not self._has_set_out:
            return True
        if link.kind in (RIDE, BLAST) or self._body.ground != 0 or self._gates.is_open(link.gate):
            return False
        is_locked = self._navigation.gates[link.gate].key != 0
        return link.kind != WALK or (bool(self._navigation.nodes[link.end].flags & ABOARD) and not is_locked)

    def _has_stalled(self, pilot: Pilot) -> bool:
        body, tick = self._body, self._world.tick
        if tick - self._milestone_tick < _STALL_TICKS or (body.ground == AIR and body.depth < SWIMMING):
            return False
        moved = body.position.distance(self._milestone) > 12.0
        self._milestone, self._milestone_tick = body.position, tick
        if moved or self._gates.is_open(pilot.link.gate):
            return not moved
        if self._navigation.gates[pilot.link.gate].mover not in self._terrain.runners:
            self._lost_ticks += _STALL_TICKS
        return self._lost_ticks > _WAIT_TICKS_MAX

    def _arrive(self) -> None:
        if self._jobs:
            self._gates.press(self._jobs.pop()[0].entity)
            self.reroute()
        else:
            self.go(None)

    def _fail(self) -> None:
        """Steps aside, thinks less of the link from now on, and tries again a few times."""
        if self._pilot is not None:
            if len(self._link_tolls) >= _FAILED_LINKS_MAX:
                del self._link_tolls[next(iter(self._link_tolls))]
            link, toll = self._pilot.link, _FAILURE_TOLL + int(self._lost_ticks * SPEED / TICK_RATE)
            self._link_tolls[link] = self._link_tolls.get(link, 0) + toll
        self._step_aside(lost=self._pilot is None)
        self._failures += 1
        self.reroute()
        if self._failures > _FAILURES_MAX:
            self.go(None)
            self.failed = True

    def _step_aside(self, lost: bool) -> None:
        """To safe ground if there is any. A bot that is off the graph makes for it, whatever lies between."""
        if lost or not self._sidesteps.retreat():
            position, way = self._body.position, direction(int(self._random.random() * TURN), 0)
            near = self._navigation.nodes_near(position, 2.0 * _LOCATE_REACH)[:8]
            self._sidesteps.dash(
                self._random.choice(near).position if near else position.along(way, _LOCATE_REACH)
            )
