"""Moving a host from match to match: the next map, its bots' navigation, and a map that is being edited."""

import logging
from pathlib import Path

from overtick.files.maps import map_name
from overtick.sim.kinds import Team
from overtick_server.admin.replies import chat_lines
from overtick_server.bots.navigation.preparation import Preparation
from overtick_server.config import Config, Stop
from overtick_server.containment import contained
from overtick_server.core.host import Host
from overtick_server.errands import ERROR_PREFIX, Errands, Reply, respond
from overtick_server.rotation import Rotation, Venue, load_venue

log = logging.getLogger(__name__)

REPORT_LINES_MAX = 6


class Programme:
    def __init__(self, host: Host, venue: Venue, config: Config, errands: Errands, local: bool) -> None:
        self.venue = venue
        self._host = host
        self._errands = errands
        self._local = local
        self._choices: list[Stop] = []
        self._preparation: Preparation | None = None
        self._guided = False
        self._loaded_stamp = self._seen_stamp = _stamp(venue.path)
        self.configure(config)
        self._log_venue()

    def configure(self, config: Config) -> None:
        """It holds from the next match on."""
        self._config = config
        self._rotation = Rotation(config, self._local)

    def offer(self) -> list[str]:
        """The choices for the vote at the end of a match."""
        world = self._host.arena.world
        lost = world.match.winning_team is Team.NONE
        self._choices = [Stop(str(self.venue.path), self.venue.mode)]
        with contained("choosing the next map"):
            self._choices = self._rotation.choices(self.venue, len(world.players), lost)
        labels = [f"{map_name(Path(stop.map))[:40]} {stop.mode}".strip() for stop in self._choices]
        return labels if len(labels) > 1 else []

    def move_on(self, choice: int) -> None:
        def replay_if_failed(answer: str) -> None:
            if answer.startswith(ERROR_PREFIX):
                self.report(answer)
                self.restart()

        def load_next() -> None:
            self._rotation.advance_to(self._choices[choice])
            self.go_to(self._choices[choice], replay_if_failed, "dm")

        respond(replay_if_failed, load_next)

    def go_to(self, stop: Stop, reply: Reply, usual_mode: str = "") -> None:
        """The match goes on while the map loads, and for good if it does not."""
        config, mode = self._config, usual_mode or self.venue.mode
        self._errands.add(lambda: load_venue(stop, config, mode), self._open, reply)

    def restart(self) -> str:
        return self._open(self.venue)

    def update(self) -> None:
        """Call it a few times a second."""
        self._guide_bots()
        if self._local:
            self._follow_edits()

    def close(self) -> None:
        if self._preparation is not None:
            self._preparation.cancel()
            self._preparation = None

    def _open(self, venue: Venue, edited: bool = False) -> str:
        self._host.change_level(venue.level, self._config.rules(venue.mode), edited)
        if (venue.level.digest, venue.mode) != (self.venue.level.digest, self.venue.mode):
            self.close()
        if venue.path != self.venue.path:
            self._loaded_stamp = self._seen_stamp = _stamp(venue.path)
        self.venue, self._guided = venue, False
        self._log_venue()
        self._guide_bots()
        return f"Now playing {venue.mode} on {venue.level.name}."

    def _log_venue(self) -> None:
        level = self.venue.level
        notes = f" ({len(level.warnings)} warnings: see overtick-map check)" if level.warnings else ""
        log.info("playing %s%s", self.venue.describe(), notes)

    def _guide_bots(self) -> None:
        arena = self._host.arena
        if self._guided or not any(player.bot for player in arena.world.players.values()):
            self._host.show_preparing(100)
            return
        if self._preparation is None:
            log.info("preparing the bots' routes on %s", self.venue.level.name)
            self._preparation = Preparation(self.venue.level, self.venue.mode, self._local)
        if self._preparation.navigation is not None:
            arena.crew.guide(self._preparation.navigation)
            log.info("the bots know the map")
            self._guided = True
        elif self._preparation.failure:
            self.report(f"{ERROR_PREFIX}The bots will stand still: {self._preparation.failure}")
            self._guided = True
        self._host.show_preparing(100 if self._guided else min(99, int(self._preparation.progress * 100)))

    def _follow_edits(self) -> None:
        # The file must look the same twice running, or an editor may be half way through saving it.
        stamp, before = _stamp(self.venue.path), self._seen_stamp
        self._seen_stamp = stamp
        if stamp and stamp == before != self._loaded_stamp and not self._errands.busy:
            self._loaded_stamp = stamp
            stop, config = Stop(str(self.venue.path), self.venue.mode), self._config
            self._errands.add(lambda: load_venue(stop, config), self._reopen, self.report)

    def _reopen(self, venue: Venue) -> str:
        self._open(venue, edited=True)
        return f"Reloaded {venue.path.name}."

    def report(self, text: str) -> None:
        log.log(logging.WARNING if text.startswith(ERROR_PREFIX) else logging.INFO, "%s", text)
        self._host.announce("\n".join(chat_lines(text)[:REPORT_LINES_MAX]))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
