"""Rounds with every weapon, no items and one life. The last team standing takes the round."""

from overtick.sim.kinds import Stage, Team
from overtick.sim.modes.base import Lead
from overtick.sim.modes.teams import TeamDeathmatch
from overtick.sim.units import ticks
from overtick.sim.weapons import MAUL, ROCKET, WEAPONS

ROUND_TICKS = ticks(90)
ROUND_OVER_TICKS = ticks(3)
ARMOR = 100


class Elimination(TeamDeathmatch):
    def winner_by_forfeit(self, actor: int) -> Lead | None:
        team = self.world.team_of(actor)
        return (
            Lead(0, team=team.other) if self.members(team) == [actor] and self.members(team.other) else None
        )

    def may_move(self, actor: int) -> bool:
        """Taking a survivor out of a round could decide it."""
        is_survivor = self.world.match.stage is Stage.LIVE and self.world.vitals[actor].alive()
        return super().may_move(actor) and not is_survivor

    def clock(self, deadline_tick: int) -> int:
        return self.world.tick + ROUND_TICKS

    def may_spawn(self, actor: int) -> bool:
        return self.world.match.stage in (Stage.WARMUP, Stage.COUNTDOWN)

    def equip(self, actor: int) -> None:
        for index, weapon in enumerate(WEAPONS):
            if index != MAUL:
                self.arm(actor, index, weapon.ammo_max)
        self.world.arsenals[actor].weapon = ROCKET
        self.world.vitals[actor].armor = ARMOR

    def score(self, actor: int, points: int) -> None:
        self.scoreboard.award(actor, points)  # Only rounds count for the team.

    def step(self) -> None:
        self._balance()  # In every tick, so that no round starts with a team empty.
        match = self.world.match
        is_due = self.world.tick >= match.ends_tick
        if match.stage is not Stage.LIVE and not (match.stage is Stage.COUNTDOWN and is_due):
            return
        red, blue = self._strength(Team.RED), self._strength(Team.BLUE)
        if not (self.members(Team.RED) and self.members(Team.BLUE)):
            self.update_match(stage=Stage.WARMUP, ends_tick=0)
        elif match.stage is Stage.LIVE and (not red[0] or not blue[0] or is_due):
            winner = Team.NONE if red == blue else Team.RED if red > blue else Team.BLUE
            self.score_team(winner, 1)
            self.update_match(
                stage=Stage.ROUND_OVER, ends_tick=self.world.tick + ROUND_OVER_TICKS, winning_team=winner
            )

    def _strength(self, team: Team) -> tuple[int, int]:
        """When time runs out, more survivors win, and then more health."""
        healths = [self.world.vitals[actor].health for actor in self.members(team)]
        return len(healths) - healths.count(0), sum(healths)
