"""What the phases inside a match share: they follow the match to its result, its next map or its loss."""

from overtick.sim.kinds import MatchStage, Team
from overtick_client.phases.phase import Context, Name, Phase
from overtick_client.play.live_match import LiveMatch


class InMatch(Phase):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        session = context.network.session
        assert session is not None
        self.session = session

    def update(self) -> Name | None:
        play = self.context.network.play
        if play is None:
            return Name.CONNECTING
        self._keep_lives(play)
        return self.follow(_result_of(play))

    def follow(self, result: Name | None) -> Name | None:
        """`result` is WIN or LOST once the match is over."""
        return result

    def _keep_lives(self, play: LiveMatch) -> None:
        """Saves each change at once, so that a crash neither costs a life nor gives one back."""
        explorer, profiles = play.world.explorers.get(play.actor), self.context.profiles
        if explorer and self.context.network.own_map:
            progress = profiles.current.progress.value
            lives = progress.lives
            progress.note_lives(play.world.level.name, explorer.lives)
            if progress.lives != lives:
                profiles.save()


def _result_of(play: LiveMatch) -> Name | None:
    match, team = play.world.match, play.world.team_of(play.actor)
    if match.stage is not MatchStage.OVER:
        return None
    won = match.winner == play.actor or (team is not Team.NONE and match.winning_team is team)
    return Name.WIN if won else Name.LOST
