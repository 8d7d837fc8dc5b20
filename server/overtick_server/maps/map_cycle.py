"""Map cycle: takes the host from one match to the next.

Every change of map goes the same way. Something asks `MapCycle` (the end of a match, a command, a vote or an
edit to the map's file), it loads the map in a background job, and it then calls `Host.change_map`. It also
has the bots' navigation built for the map that is being played, and holds the match until it is there.
"""

import logging
from pathlib import Path

from msgspec.structs import replace

from overtick.errors import UserError
from overtick.files.maps import file_of, map_name
from overtick.sim.kinds import Team
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.rules import DEFAULT_MODE
from overtick_server.bots.navigation.build_job import NavBuildJob
from overtick_server.chat_text import chat_lines
from overtick_server.config import Config, RotationEntry
from overtick_server.containment import contained
from overtick_server.core.fair_play import FairPlay
from overtick_server.core.host import Host
from overtick_server.jobs import ERROR_PREFIX, BackgroundJobs, Reply, respond
from overtick_server.maps.fog_loader import FogLoader
from overtick_server.maps.rotation import LoadedMap, Rotation, load_map

log = logging.getLogger(__name__)

REPORT_LINES_MAX = 6


class MapCycle:
    def __init__(
        self, host: Host, loaded_map: LoadedMap, config: Config, jobs: BackgroundJobs, local: bool
    ) -> None:
        self.loaded_map = loaded_map
        self.host = host
        self._jobs = jobs
        self._local = local
        self._choices: list[RotationEntry] = []
        self._nav_job: NavBuildJob | None = None
        self._nav_done = False
        self._retired: set[str] = set()
        self._rotation_terms: object = None  # While these stay the same, the rotation keeps its place.
        self._fog_loader = FogLoader(host, jobs)
        self._loaded_stamp = self._seen_stamp = _stamp(loaded_map.path)
        self.configure(config)
        self._set_start_conditions(waits_for_bots=True)
        self._log_loaded_map()

    def configure(self, config: Config) -> None:
        """The new settings apply from the next match on."""
        if (terms := (config.rotation, config.map, config.mode, config.maps_folder)) != self._rotation_terms:
            self._rotation_terms = terms
            self._rotation = Rotation(config, self._local, self._retired)
        self.config = config

    def retire(self, mode: str) -> None:
        """Takes a mode out of the rotation. If it is being played, its map goes on in a built-in mode."""
        self._retired.add(mode)
        self._rotation = Rotation(self.config, self._local, self._retired)
        if self.loaded_map.mode == mode:
            self.loaded_map = LoadedMap(self.loaded_map.path, self.loaded_map.level, traits_of(mode).map_mode)

    def vote_options(self, player_count: int) -> list[str]:
        """Chooses the maps that may follow, and returns their labels, or none if there is only one."""
        lost = self.host.instance.world.match.winning_team is Team.NONE
        self._choices = [RotationEntry(str(self.loaded_map.path), self.loaded_map.mode)]
        with contained("choosing the next map"):
            self._choices = self._rotation.choices(self.loaded_map, player_count, lost)
        labels = [f"{map_name(Path(entry.map))[:40]} {entry.mode}".strip() for entry in self._choices]
        return labels if len(labels) > 1 else []

    def advance(self, choice: int) -> None:
        """Starts the chosen one of the `vote_options`. If it fails to load, this map is played again."""

        def replay_if_failed(answer: str) -> None:
            if answer.startswith(ERROR_PREFIX):
                self.report(answer)
                self.restart()

        def load_next() -> None:
            self._rotation.advance_to(self._choices[choice])
            self.load_and_start(self._choices[choice], replay_if_failed, DEFAULT_MODE)

        respond(replay_if_failed, load_next)

    def load_and_start(self, entry: RotationEntry, reply: Reply, default_mode: str = "") -> None:
        """The current match goes on while the map loads, and is not interrupted if loading fails."""
        config, mode = self.config, default_mode or self.loaded_map.mode
        self._jobs.add(lambda: load_map(entry, config, mode), self._start, reply)

    def restart(self) -> str:
        return self._start(self.loaded_map)

    def update(self) -> None:
        """Call it a few times a second."""
        self._prepare_navigation()
        self._fog_loader.update()
        if self._local:
            self._reload_if_edited()

    def close(self) -> None:
        if self._nav_job is not None:
            self._nav_job.cancel()
            self._nav_job = None

    def _start(self, loaded_map: LoadedMap, edited: bool = False) -> str:
        if loaded_map.mode in self._retired:
            raise UserError(f"The mode {loaded_map.mode} has failed, and is off until the server restarts.")
        # After an edit, play goes on at once: a later start would move the mapper from where they stood.
        rules = self.config.rules(loaded_map.mode)
        self.host.fair_play = fair_play_of(self.config)
        self.host.change_map(loaded_map.level, replace(rules, warmup_s=0) if edited else rules, edited)
        self._set_start_conditions(waits_for_bots=not edited)
        if (loaded_map.level.digest, loaded_map.mode) != (self.loaded_map.level.digest, self.loaded_map.mode):
            self.close()
        if loaded_map.path != self.loaded_map.path:
            self._loaded_stamp = self._seen_stamp = _stamp(loaded_map.path)
        self.loaded_map, self._nav_done = loaded_map, False
        self._log_loaded_map()
        self._prepare_navigation()
        self._fog_loader.update()
        return f"Now playing {loaded_map.mode} on {loaded_map.level.name}."

    def _set_start_conditions(self, waits_for_bots: bool) -> None:
        flow = self.host.instance.controller.flow
        flow.bots_are_ready, flow.lone_player_is_ready = not waits_for_bots, self._local

    def _log_loaded_map(self) -> None:
        level = self.loaded_map.level
        notes = f" ({len(level.warnings)} warnings: see overtick-map check)" if level.warnings else ""
        log.info("playing %s%s", self.loaded_map.describe(), notes)

    def _prepare_navigation(self) -> None:
        instance = self.host.instance
        if self._nav_done or not any(player.bot for player in instance.world.players.values()):
            self.host.broadcast_nav_progress(100)
            return
        if self._nav_job is None:
            log.info("preparing the bots' routes on %s", self.loaded_map.level.name)
            self._nav_job = NavBuildJob(self.loaded_map.level, instance.world.traits.map_mode, self._local)
        if self._nav_job.navigation is not None:
            instance.bot_manager.set_navigation(self._nav_job.navigation)
            log.info("the bots know the map")
            self._nav_done = True
        elif self._nav_job.failure:
            self.report(f"{ERROR_PREFIX}The bots will stand still: {self._nav_job.failure}")
            self._nav_done = True
        instance.controller.flow.bots_are_ready |= self._nav_done
        percent = 100 if self._nav_done else min(99, int(self._nav_job.progress * 100))
        self.host.broadcast_nav_progress(percent)

    def _reload_if_edited(self) -> None:
        # The file must look the same on two checks in a row, or an editor may be half way through saving it.
        stamp, before = _stamp(self.loaded_map.path), self._seen_stamp
        self._seen_stamp = stamp
        if stamp and stamp == before != self._loaded_stamp and not self._jobs.busy:
            self._loaded_stamp = stamp
            entry, config = RotationEntry(str(self.loaded_map.path), self.loaded_map.mode), self.config
            self._jobs.add(lambda: load_map(entry, config), self._start_edited, self.report)

    def _start_edited(self, loaded_map: LoadedMap) -> str:
        self._start(loaded_map, edited=True)
        return f"Reloaded {loaded_map.path.name}."

    def report(self, text: str) -> None:
        """Logs the text, and shows its first lines to the players."""
        log.log(logging.WARNING if text.startswith(ERROR_PREFIX) else logging.INFO, "%s", text)
        self.host.announce("\n".join(chat_lines(text)[:REPORT_LINES_MAX]))


def fair_play_of(config: Config) -> FairPlay:
    return FairPlay(config.rewind_limit_ms, config.fog_of_war, config.fog_for_spectators)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = file_of(path).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
