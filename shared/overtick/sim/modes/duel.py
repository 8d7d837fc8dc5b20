"""Duel: one against one. The others queue; the winner stays on, and people go before bots."""

from overtick.sim.kinds import MatchStage, Team
from overtick.sim.modes.base import Leader
from overtick.sim.modes.deathmatch import Deathmatch
from overtick.sim.traits import Traits


class Duel(Deathmatch):
    traits = Traits(
        "duel",
        "Duel",
        "One against one. The others queue to play the winner.",
        score_limit=15,
        default_map="spire",
        map_mode="duel",
    )

    def join(self, actor: int, requested: Team) -> None:
        last_place = max(player.queue for player in self.world.players.values())
        self.update_player(actor, team=Team.SPECTATOR, queue=last_place + 1)
        # A bot gives way to a person, which calls the duel off. If the bot was leading, it wins instead.
        players, leader = self.world.players, self.leader()
        bots = [other for other in self.playing() if players[other].bot]
        if self.world.match.stage is MatchStage.LIVE and not players[actor].bot and bots == [leader.player]:
            self.finish(leader)

    def winner_by_forfeit(self, actor: int) -> Leader | None:
        others = [other for other in self.playing() if other != actor]
        return Leader(0, others[0]) if others else None

    def step(self) -> None:
        if self.world.match.stage is MatchStage.OVER:
            return
        players, playing = self.world.players, self.playing()
        line = sorted(playing + self._queue(), key=lambda actor: players[actor].bot)
        for place, actor in enumerate(line):
            if place < 2 and actor not in playing:
                self.update_player(actor, team=Team.NONE, queue=0)
            elif place >= 2 and players[actor].queue != place - 1:
                self.on_leave_play(actor)
                self.update_player(actor, team=Team.SPECTATOR, queue=place - 1)
        is_broken_up = len(line) < 2 or set(line[:2]) != set(playing)
        if is_broken_up and self.world.match.stage is not MatchStage.WARMUP:
            self.update_match(stage=MatchStage.WARMUP, ends_tick=0, overtime=False)

    def next_order(self) -> list[int]:
        duellists = sorted(self.playing(), key=lambda actor: -self.scoreboard.stats[actor].points)
        order = duellists[:1] + self._queue() + duellists[1:]
        return order + [actor for actor in self.world.players if actor not in order]

    def _queue(self) -> list[int]:
        players = self.world.players
        return sorted((actor for actor in players if players[actor].queue), key=lambda a: players[a].queue)
