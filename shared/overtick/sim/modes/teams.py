"""Team deathmatch, and the balanced teams that the other team modes build on."""

from overtick.sim.kinds import Team
from overtick.sim.modes.base import Leader
from overtick.sim.modes.deathmatch import Deathmatch
from overtick.sim.traits import Traits
from overtick.sim.units import TICK_RATE


class TeamDeathmatch(Deathmatch):
    traits = Traits(
        "tdm",
        "Team deathmatch",
        "Red against blue. Every frag counts for the team.",
        score_limit=50,
        map_mode="tdm",
        teams=True,
    )

    def join(self, actor: int, requested: Team) -> None:
        self.update_player(actor, team=self.team_for(actor, requested))

    def team_for(self, actor: int, requested: Team) -> Team:
        red, blue = (set(self.members(team)) - {actor} for team in (Team.RED, Team.BLUE))
        match = self.world.match
        weaker = Team.RED if (len(red), match.red) <= (len(blue), match.blue) else Team.BLUE
        # A wish is granted if the teams stay level, or can be levelled by moving a bot the other way.
        bot_can_swap = any(self.world.players[other].bot for other in self.members(requested))
        granted = requested in (Team.RED, Team.BLUE) and (
            len(red) == len(blue) or bot_can_swap or self.teams_locked
        )
        return requested if granted else weaker

    def score(self, actor: int, points: int) -> None:
        super().score(actor, points)
        self.score_team(self.world.team_of(actor), points)

    def score_team(self, team: Team, points: int) -> None:
        if team is Team.RED:
            self.update_match(red=self.world.match.red + points)
        elif team is Team.BLUE:
            self.update_match(blue=self.world.match.blue + points)

    def step(self) -> None:
        if self.world.tick % TICK_RATE == 0:
            self._balance()

    def leader(self) -> Leader:
        red, blue = self.world.match.red, self.world.match.blue
        ahead = Team.NONE if red == blue else Team.RED if red > blue else Team.BLUE
        return Leader(max(red, blue), team=ahead)

    def members(self, team: Team) -> list[int]:
        return [actor for actor, player in self.world.players.items() if player.team is team]

    def _balance(self) -> None:
        smaller, larger = sorted((self.members(Team.RED), self.members(Team.BLUE)), key=len)
        if len(larger) - len(smaller) > 1 and not self.teams_locked:
            actor = self.choose_for_rebalance(larger)
            if self.may_rebalance(actor):
                self.on_leave_play(actor)
                self.update_player(actor, team=self.world.team_of(actor).other)
