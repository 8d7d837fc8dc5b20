"""Goal selection in capture the flag: who attacks, who defends, and what both do once a flag is taken."""

from typing import Final

from overtick.geom.vec import UP, Vec3
from overtick.sim.kinds import Signal, Team
from overtick.sim.modes.ctf import RETURN_TICKS
from overtick.sim.replicated import Flag
from overtick.sim.units import TICK_RATE
from overtick_server.bots.bot import Bot
from overtick_server.bots.item_goals import is_armed
from overtick_server.bots.navigation.graph import Goal, NavNode
from overtick_server.bots.path_following.navigator import Navigator
from overtick_server.bots.perception import Perception
from overtick_server.bots.tactics import Tactics, is_firm_ground

# The tasks that a bot can have.
_ATTACK: Final = 0
_DEFEND: Final = 1
_CAPTURE: Final = 2
_FETCH: Final = 3  # Go to a dropped flag: the team's own to return it, or the enemy's to take it.
_RECOVER: Final = 4  # Hunt the enemy carrier at the enemy base, where the carrier is heading.
_ESCORT: Final = 5
_HOLD: Final = 6  # Wait at home with the enemy flag until the team's own flag is back.
_FOLLOW: Final = 7

_DEFENDERS_ONE_IN: Final = 3
_GUARD_TICKS: Final = 20 * TICK_RATE
_BASE_REACH: Final = 500.0
_DETOUR_REACH: Final = 450.0
_FIT: Final = 140  # Health and armour together.
_SNATCH_REACH: Final = 200.0
_DETOUR_MAX: Final = 1200  # On foot. An item behind a wall is near, and still not on the way.
_RAID_FIRING_RANGE: Final = 500.0
_EARSHOT: Final = 900.0
_CROSSING_TRIES: Final = 100
_FLANK_TICKS: Final = 80 * TICK_RATE
_DEADLOCK_TICKS: Final = 60 * TICK_RATE
_WAVE_TICKS: Final = 40 * TICK_RATE
# These two are shares of the straight distance between the flags.
_MIDFIELD: Final = 0.2
_FLANK_MAX: Final = 0.3


class FlagTactics(Tactics):
    """Knows, like any player, whether a flag is home, carried or dropped, but must notice where it fell."""

    def __init__(self, bot: Bot, navigator: Navigator, perception: Perception) -> None:
        super().__init__(bot, navigator, perception)
        self._task = _ATTACK
        self._found: Flag | None = None
        self._failed = False
        self._crossing: Goal | None = None
        self._born_tick = self._scored_tick = bot.world.tick
        self._born_at = self.body.position
        self._captures = 0

    def start_life(self) -> None:
        super().start_life()
        self._crossing, self._born_tick, self._born_at = None, self.world.tick, self.body.position

    def _post(self) -> Vec3 | None:
        """Here the orders to attack and to defend are about the flags, and not about a place."""
        return super()._post() if self._task == _FOLLOW else None

    def wanted_enemy(self) -> int:
        return self.world.flags[self._flag(own=True)].carrier

    def keeps_route(self) -> bool:
        home = self.navigation.goals.get(self._flag(own=True))
        if self._task == _HOLD and home is not None:
            return home.position.distance(self.body.position) > _BASE_REACH
        if self._task == _RECOVER:
            return self.perception.enemy != self.wanted_enemy()
        return self._task in (_ATTACK, _CAPTURE, _FETCH) or super().keeps_route()

    def holds_fire(self, distance: float) -> bool:
        """In a deadlock a raider starts no fight from afar, since it would arrive too hurt to get home."""
        is_raiding = self._task == _ATTACK and self.perception.enemy != self.wanted_enemy()
        return is_raiding and distance > _RAID_FIRING_RANGE and self._is_deadlock()

    def update(self, view: Vec3) -> None:
        self._look_for_flags(view)
        task = self._current_task()
        self._failed = self.navigator.failed
        if task != self._task:
            self._task, self._crossing = task, None
            self.navigator.go(None)
        goal, match = self.navigator.goal, self.world.match
        if goal is not None and goal.entity in self.world.items and self.navigator.way_left() > _DETOUR_MAX:
            self.item_goals.avoid(goal.entity)
        if self._captures != match.red + match.blue:
            self._captures, self._scored_tick = match.red + match.blue, self.world.tick
        super().update(view)

    def choose(self) -> Goal | None:
        at, task = self.body.position, self._task
        home, away = self.navigation.goals.get(self._flag(True)), self.navigation.goals.get(self._flag(False))
        if home is None or away is None or self._failed or task == _FOLLOW:
            return super().choose()
        if task == _FETCH and self._found is not None:
            return self.navigator.goal_at(self._found.position) or super().choose()
        if task == _HOLD and at.distance(home.position) < _BASE_REACH:
            # The carrier stays close to the stand, to score as soon as the flag is back.
            item = self.item_goals.choose(home.position, _SNATCH_REACH, 10.0)
            return item or self.wander(home.position, _SNATCH_REACH)
        if task in (_CAPTURE, _HOLD):
            return self.item_goals.choose(at, _SNATCH_REACH, 30.0) or home
        item = self._supplies(home, away)
        if task == _ATTACK and self._awaits_wave(home, away):
            return self.item_goals.choose(self._born_at, 2.0 * _DETOUR_REACH, 3.0) or self.wander(
                self._born_at, _BASE_REACH
            )
        if task == _ATTACK:
            return item or self._raid(home, away)
        if task == _DEFEND:
            item = self.item_goals.choose(home.position, 2.0 * _BASE_REACH, 10.0)
            return item or self.wander(home.position, _BASE_REACH)
        if task == _ESCORT:
            carrier = self.world.bodies[self.world.flags[self._flag(False)].carrier]
            return self.wander(carrier.position, _BASE_REACH * 0.5) or super().choose()
        return item or self.wander(away.position, _BASE_REACH)

    def _supplies(self, home: Goal, away: Goal) -> Goal | None:
        """The item to fetch first. A bot stocks up in its own half, then takes only what is on its way.

        An attacker takes nothing once it is near the enemy flag.
        """
        at, vitals = self.body.position, self.world.vitals[self.actor]
        if at.distance(away.position) < _BASE_REACH and self._task == _ATTACK:
            return None
        if self._task == _ATTACK and self._is_deadlock():
            return self.item_goals.choose(at, _SNATCH_REACH, 30.0)
        is_fit = is_armed(self.world.inventories[self.actor]) and vitals.health + vitals.armor >= _FIT
        if is_fit or at.distance(away.position) < at.distance(home.position):
            return self.item_goals.choose(at, _DETOUR_REACH, 30.0)
        return self.item_goals.choose(at, 2.0 * _DETOUR_REACH, 20.0)

    def _is_deadlock(self) -> bool:
        return self.world.tick - self._scored_tick > _DEADLOCK_TICKS

    def _awaits_wave(self, home: Goal, away: Goal) -> bool:
        """Lone attackers only trade kills in midfield, so in a deadlock a team gathers and goes as one.

        The teams take turns at that, or each wave would meet the other team gathered at its base.
        """
        tick, at = self.world.tick, self.body.position
        is_turn = (tick // _FLANK_TICKS % 2 == 1) == (self.world.team_of(self.actor) is Team.RED)
        has_left = tick // _WAVE_TICKS > self._born_tick // _WAVE_TICKS
        is_home = at.distance(home.position) < at.distance(away.position)
        return is_turn and is_home and not has_left and self._is_deadlock()

    def _raid(self, home: Goal, away: Goal) -> Goal:
        at, length = self.body.position, home.position.distance(away.position)
        if at.distance(away.position) < at.distance(home.position) + _MIDFIELD * length:
            return away
        self._crossing = self._crossing or self._choose_crossing(home.position, away.position)
        return self._crossing or away

    def _choose_crossing(self, home: Vec3, away: Vec3) -> Goal | None:
        """A place in midfield to pass through. A team keeps to one flank for a while, to arrive together."""
        line, middle = away - home, home.lerp(away, 0.5)
        flank = line.cross(UP).unit() * (1.0 if self.world.tick // _FLANK_TICKS % 2 else -1.0)
        best: NavNode | None = None
        widest = 0.0
        for _ in range(_CROSSING_TRIES):
            node = self.random.choice(self.navigation.nodes)
            offset = node.position - middle
            is_midway = abs(offset.dot(line.unit())) < 0.5 * _MIDFIELD * line.length()
            if is_midway and widest < offset.dot(flank) < _FLANK_MAX * line.length() and is_firm_ground(node):
                best, widest = node, offset.dot(flank)
        return None if best is None else self.navigator.goal_at(best.position)

    def is_outdated(self, view: Vec3) -> bool:
        on_a_run = self._crossing is not None and self.navigator.goal is self._crossing
        return not on_a_run and super().is_outdated(view)

    def _flag(self, own: bool) -> int:
        team = self.world.team_of(self.actor)
        return next(entity for entity, flag in self.world.flags.items() if (flag.team is team) == own)

    def _look_for_flags(self, view: Vec3) -> None:
        flags = [flag for flag in self.world.flags.values() if flag.return_tick]
        if self._found not in flags:
            self._found = None
            for flag in flags:
                just_fell = flag.return_tick - self.world.tick > RETURN_TICKS - TICK_RATE
                heard = just_fell and flag.position.distance(self.body.position) < _EARSHOT
                if heard or self.perception.sees(flag.position, view):
                    self._found = flag

    def _current_task(self) -> int:
        ours, theirs = self.world.flags[self._flag(True)], self.world.flags[self._flag(False)]
        found = self._found
        if theirs.carrier == self.actor:
            if ours.at_home:
                return _CAPTURE
            if found is not None and found.position.distance(self.body.position) < _EARSHOT:
                return _FETCH
            return _HOLD if len(self._team()) > 1 else _RECOVER if found is None else _FETCH
        if found is not None:
            return _FETCH
        if (order := self.order()) is not None:
            if order.signal is Signal.ATTACK:
                return _ESCORT if theirs.carrier else _ATTACK
            return _FOLLOW if order.signal is Signal.FOLLOW else _DEFEND if ours.at_home else _RECOVER
        if not ours.at_home and theirs.carrier:
            return _ESCORT if (self._team().index(self.actor) + 1) % _DEFENDERS_ONE_IN == 0 else _RECOVER
        if not ours.at_home:
            return _ATTACK if theirs.at_home and not self._is_defender() else _RECOVER
        return _DEFEND if self._is_defender() else _ESCORT if theirs.carrier else _ATTACK

    def _is_defender(self) -> bool:
        """Unless the team is ahead, every other defender attacks after a while, and in a deadlock all do."""
        turn, match = self._team().index(self.actor) + 1, self.world.match
        lead = (match.red - match.blue) * (1 if self.world.team_of(self.actor) is Team.RED else -1)
        if lead <= 0 and self._is_deadlock():
            return False
        on_guard = lead > 0 or self.world.tick - self._born_tick < _GUARD_TICKS
        return turn % (_DEFENDERS_ONE_IN if on_guard else 2 * _DEFENDERS_ONE_IN) == 0

    def _team(self) -> list[int]:
        team = self.world.team_of(self.actor)
        return [actor for actor, player in self.world.players.items() if player.team is team]
