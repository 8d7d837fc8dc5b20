"""Expedition saves: keeps the lives and the last checkpoint in the profile, and resumes a run from there."""

from overtick.protocol.messages import Resume
from overtick.sim.kinds import MatchStage
from overtick.sim.modes.savepoint import savepoint_of
from overtick.sim.units import TICK_RATE
from overtick_client.connect.network import NetworkClient
from overtick_client.connect.targets import LocalMatch
from overtick_client.play.live_match import LiveMatch
from overtick_client.play.session import Session
from overtick_client.profile.profiles import Profiles
from overtick_client.profile.saves import WORLDS, SavedRun


class RunKeeper:
    """It saves each change at once, so that a crash neither costs a life nor gives one back."""

    def __init__(self, profiles: Profiles, network: NetworkClient) -> None:
        self.resumes = False  # Whether the next world starts at its saved checkpoint.
        self.earlier_s = 0.0  # What the run had taken when it was resumed.
        self._profiles, self._network = profiles, network
        self._session: Session | None = None
        self._match: LiveMatch | None = None
        self._checkpoint = 0

    def saved_run(self, match: LiveMatch) -> SavedRun | None:
        level, session = match.world.level, self._network.session
        run = self._profiles.current.progress.value.runs.get(level.name)
        return (
            run if run and run.savepoint.digest == level.digest and session and session.is_private else None
        )

    def update(self, session: Session, match: LiveMatch) -> None:
        world, target = match.world, self._network.target
        if session is not self._session:
            self._session, self.resumes = session, isinstance(target, LocalMatch) and target.resumes
        if match is not self._match:
            self.earlier_s, self._checkpoint = 0.0, 0
        explorer = world.explorers.get(match.actor)
        if not (explorer and self._network.own_map):
            return
        progress = self._profiles.current.progress.value
        before = progress.lives, self._checkpoint
        progress.note_lives(world.level.name, explorer.lives)
        if world.match.stage is MatchStage.LIVE and match.vitals.alive():
            if match is not self._match:
                self._start(session, match)
            elif explorer.checkpoint not in (0, self._checkpoint) and world.level.name in WORLDS:
                time_s = self.earlier_s + (world.tick - world.match.started_tick) / TICK_RATE
                progress.runs[world.level.name] = SavedRun(savepoint_of(world, match.actor), time_s)
                self._checkpoint = explorer.checkpoint
        if (progress.lives, self._checkpoint) != before:
            self._profiles.save()

    def _start(self, session: Session, match: LiveMatch) -> None:
        run = self.saved_run(match) if self.resumes else None
        self._match, self.resumes = match, False
        if run:
            session.send(Resume(run.savepoint))
            self.earlier_s, self._checkpoint = run.time_s, run.savepoint.checkpoint
