"""Elimination: rounds with every weapon, no items and one life. The last team standing takes the round."""

from overtick.sim.kinds import MatchStage, Team
from overtick.sim.modes.base import Leader
from overtick.sim.modes.teams import TeamDeathmatch
from overtick.sim.traits import Traits
from overtick.sim.units import ticks
from overtick.sim.weapons import MAUL, ROCKET, WEAPONS

ROUND_TICKS = ticks(90)
ROUND_OVER_TICKS = ticks(3)
ARMOR = 100


class Elimination(TeamDeathmatch):
    traits = Traits(
        "elimination",
        "Elimination",
        "Rounds with every weapon and one life. The last team standing takes the round.",
        score_limit=6,
        map_mode="elimination",
        team_spawns=True,
        teams=True,
        shows_survivors=True,
        self_damage=False,
        items=False,
    )

    def winner_by_forfeit(self, actor: int) -> Leader | None:
        team = self.world.team_of(actor)
        empties_team = self.members(team) == [actor]
        return Leader(0, team=team.other) if empties_team and self.members(team.other) else None

    def may_rebalance(self, actor: int) -> bool:
        """A survivor stays, because taking one out of a round could decide it."""
        is_survivor = self.world.match.stage is MatchStage.LIVE and self.world.vitals[actor].alive()
        return super().may_rebalance(actor) and not is_survivor

    def clock_end_tick(self, deadline_tick: int) -> int:
        return self.world.tick + ROUND_TICKS

    def may_spawn(self, actor: int) -> bool:
        return self.world.match.stage in (MatchStage.WARMUP, MatchStage.COUNTDOWN)

    def equip(self, actor: int) -> None:
        for index, weapon in enumerate(WEAPONS):
            if index != MAUL:
                self.arm(actor, index, weapon.ammo_max)
        self.world.inventories[actor].weapon = ROCKET
        self.world.vitals[actor].armor = ARMOR

    def score(self, actor: int, points: int) -> None:
        self.scoreboard.award(actor, points)  # Only rounds count for the team.

    def step(self) -> None:
        self._balance()  # This runs in every tick, so that no round starts with a team empty.
        match = self.world.match
        is_due = self.world.tick >= match.ends_tick
        if match.stage is not MatchStage.LIVE and not (match.stage is MatchStage.COUNTDOWN and is_due):
            return
        red, blue = self._strength(Team.RED), self._strength(Team.BLUE)
        if not (self.members(Team.RED) and self.members(Team.BLUE)):
            self.update_match(stage=MatchStage.WARMUP, ends_tick=0)
        elif match.stage is MatchStage.LIVE and (not red[0] or not blue[0] or is_due):
            winner = Team.NONE if red == blue else Team.RED if red > blue else Team.BLUE
            self.score_team(winner, 1)
            ends_tick = self.world.tick + ROUND_OVER_TICKS
            self.update_match(stage=MatchStage.ROUND_OVER, ends_tick=ends_tick, winning_team=winner)

    def _strength(self, team: Team) -> tuple[int, int]:
        """Returns a team's survivors and total health, which decide the round when time runs out."""
        healths = [self.world.vitals[actor].health for actor in self.members(team)]
        return len(healths) - healths.count(0), sum(healths)
