"""One match's scores and lives, worked out from its events alone and held against the server's.

An account follows a person's key, and not the connection or the side. So whatever is gained by leaving,
rejoining, spectating or changing side shows as a difference.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from overtick.sim.damage import CREDIT_TICKS
from overtick.sim.events import Died, FlagMove, FlagMoved, Hit, Milestone, PickedUp, Reached, Spawned
from overtick.sim.items import KIND_BY_NAME
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import ticks

_KNOWN_MODES = ("dm", "duel", "tdm", "ctf", "elimination", "expedition")
_RESPAWN_TICKS = defaultdict(lambda: ticks(2), expedition=ticks(1))
_FLAG_POINTS = {FlagMove.CAPTURED: 5, FlagMove.RETURNED: 1}


@dataclass
class Account:
    points: int = 0
    kills: int = 0
    deaths: int = 0
    lives: int | None = None  # In an expedition, the most that the player can have.
    died_tick: int | None = None
    last_hit: tuple | None = None  # By which actor, and when.


class Ledger:
    def __init__(self, instance):
        self._world, self._stats = instance.world, instance.controller.scoreboard.stats
        self._accounts = defaultdict(Account)
        self._by_actor = {}  # Those who have left too: their last death is told a tick later.
        self._team_scores = Counter()

    def check(self, before, now, events):
        """Takes the rosters of the last tick and of this one."""
        if self._world.rules.mode not in _KNOWN_MODES:
            return
        for actor, member in now.members.items():
            self._by_actor[actor] = self._accounts[member.identity]
        for event in events:
            self._enter(event, before, now)
        if now.match.started_tick != before.match.started_tick:
            self._team_scores.clear()
            for account in self._accounts.values():
                account.points = account.kills = account.deaths = 0
        if before.stage is MatchStage.COUNTDOWN:
            for account in self._accounts.values():
                account.died_tick = None  # Everyone starts level.
        if self._world.rules.mode == "elimination":
            self._enter_round(before, now)
        if now.continues(before) and now.members != before.members:
            self._check_lives_end_in_death(before, now, events)
        self._check_figures(now)
        if now.stage is MatchStage.OVER and before.stage is not MatchStage.OVER:
            self._check_result(now)

    def _enter(self, event, before, now):
        account, world = self._by_actor.get(event.actor), self._world
        is_live = before.stage is MatchStage.LIVE and not now.is_forfeited
        if isinstance(event, Died):
            self._enter_death(event, before, now)
        elif account is None:
            return
        elif isinstance(event, Hit) and event.attacker not in (0, event.actor):
            account.last_hit = event.attacker, world.tick
        elif isinstance(event, Spawned):
            account.last_hit = None
            if now.continues(before):
                self._check_spawn(account)
        elif isinstance(event, FlagMoved) and is_live:
            account.points += _FLAG_POINTS.get(event.move, 0)
            self._team_scores[event.team.other] += event.move is FlagMove.CAPTURED
        elif isinstance(event, PickedUp) and is_live:
            account.points += world.items[event.item].kind == KIND_BY_NAME["item_treasure"]
        elif isinstance(event, Reached):
            self._enter_milestone(account, event.milestone)

    def _enter_death(self, death, before, now):
        victim, killer = self._by_actor.get(death.actor), self._by_actor.get(death.killer)
        killer = None if killer is victim else killer
        if killer:
            killer.kills += 1
            killer.points += before.stage is MatchStage.WARMUP
        if victim is None:
            return
        victim.deaths += 1
        if not death.killer:
            self._check_no_one_earned(victim, now)
        victim.died_tick = self._world.tick
        if before.stage is not MatchStage.LIVE or now.is_forfeited:
            return
        if self._world.rules.mode == "expedition":
            victim.lives -= 1
            return
        team = before.members[death.killer or death.actor].team
        is_own_goal = not killer or Team.NONE is not team is before.members[death.actor].team
        points = -1 if is_own_goal else 1
        (killer or victim).points += points
        if self._world.rules.mode == "tdm":
            self._team_scores[team] += points

    def _enter_milestone(self, account, milestone):
        if milestone is Milestone.EXTRA_LIFE and account.lives is not None:
            account.lives += 1
        elif milestone is Milestone.CHECKPOINT:
            for other in self._accounts.values():
                other.lives = None if other.lives is None else max(1, other.lives)

    def _enter_round(self, before, now):
        has_ended = now.stage in (MatchStage.ROUND_OVER, MatchStage.OVER)
        if before.stage is MatchStage.LIVE and has_ended and not now.is_forfeited:
            standing = {member.team for member in now.members.values() if member.is_alive}
            if len(standing) == 1:
                self._team_scores[standing.pop()] += 1
            elif standing and self._world.tick >= before.match.ends_tick:
                self._team_scores[now.match.winning_team] += 1

    def _check_no_one_earned(self, victim, now):
        attacker, tick = victim.last_hit or (0, 0)
        if attacker in now.members and self._world.tick < tick + CREDIT_TICKS:
            # An attacker who has since left play, if only for an instant, has lost the claim.
            has_played_on = (
                now.members[attacker].is_alive and (self._by_actor[attacker].died_tick or 0) < tick
            )
            assert not has_played_on, f"scores: {attacker} earned a kill, and did not get it"

    def _check_spawn(self, account):
        mode = self._world.rules.mode
        assert mode != "elimination", "nothing gained: a life in the middle of a round"
        assert account.lives is None or account.lives > 0, "nothing gained: a life for one who had none"
        if account.died_tick is not None:
            waited_ticks = self._world.tick - account.died_tick + 1
            assert waited_ticks >= _RESPAWN_TICKS[mode], (
                f"nothing gained: a respawn after {waited_ticks} ticks"
            )

    def _check_lives_end_in_death(self, before, now, events):
        """The server may move a player to the smaller team, and remove a bot, at no cost."""
        died = {event.actor for event in events if isinstance(event, Died)}
        sizes = Counter(member.team for member in now.members.values())
        for actor, was in before.members.items():
            member = now.members.get(actor)
            if was.is_alive and not (member and member.is_alive) and actor not in died:
                self._by_actor[actor].died_tick = self._world.tick
                is_moved = member and member.team is was.team.other and sizes[member.team] <= sizes[was.team]
                assert is_moved or was.is_bot, f"nothing gained: the life of {actor} ended with no death"

    def _check_figures(self, now):
        world = self._world
        for actor in now.members:
            account, score = self._by_actor[actor], self._stats[actor]
            if now.is_forfeited:
                account.points = score.points  # Events do not say what came before a forfeit, in its tick.
            expected = account.points, account.kills, account.deaths
            assert expected == (score.points, score.kills, score.deaths), (
                f"scores: {actor} has {score}, not {expected}"
            )
            if explorer := world.explorers.get(actor):
                is_explained = account.lives is None or explorer.lives <= max(0, account.lives)
                assert is_explained, (
                    f"nothing gained: {actor} has {explorer.lives} lives, not {account.lives}"
                )
                account.lives = explorer.lives
        teams = self._team_scores[Team.RED], self._team_scores[Team.BLUE]
        assert (now.match.red, now.match.blue) == teams, f"scores: {now.match}, not {teams}"

    def _check_result(self, now):
        rules, match = self._world.rules, now.match
        if rules.mode == "expedition" or now.is_forfeited:
            return
        if self._world.traits.teams:
            best = self._team_scores[match.winning_team]
            others = [self._team_scores[match.winning_team.other]]
        else:
            points = {
                a: self._by_actor[a].points for a, m in now.members.items() if m.team is not Team.SPECTATOR
            }
            best, others = points.pop(match.winner), points.values()
        assert all(best > other for other in others), f"scores: the winner does not lead in {match}"
        is_late = 0 < ticks(rules.time_limit_s) <= match.ends_tick - match.started_tick
        assert is_late or 0 < self._world.score_to_win <= best, f"scores: no limit is reached in {match}"
