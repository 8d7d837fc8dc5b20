"""Profiles: three slots, each with its own settings, expedition progress, career and saved servers."""

import logging
import tomllib
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from overtick.errors import UserError
from overtick.files.home import config_dir, data_dir
from overtick.files.typed import convert
from overtick_client.profile.career import CAREER_VERSION, Career
from overtick_client.profile.saves import SAVE_VERSION, SERVERS_VERSION, Progress, Servers
from overtick_client.profile.settings import SETTINGS_VERSION, Settings
from overtick_client.profile.stored import StoredFile

SLOTS = (1, 2, 3)

log = logging.getLogger(__name__)


class Profile:
    def __init__(self, slot: int) -> None:
        self.slot = slot
        self.settings = StoredFile(config_dir() / f"settings-{slot}.toml", Settings, SETTINGS_VERSION)
        self.progress = StoredFile(data_dir() / f"expedition-{slot}.json", Progress, SAVE_VERSION)
        self.servers = StoredFile(data_dir() / f"servers-{slot}.json", Servers, SERVERS_VERSION)
        self.career = StoredFile(data_dir() / f"career-{slot}.json", Career, CAREER_VERSION)
        self.files: list[StoredFile[Any]] = [self.settings, self.progress, self.servers, self.career]


class _LastSlot(msgspec.Struct):
    version: int = 1
    slot: int = 1


class Profiles:
    """Holds every slot, and knows which is in use. Errors with their files are listed in `problems`."""

    def __init__(
        self, overrides: Sequence[str] = (), flush_storage: Callable[[], None] = lambda: None
    ) -> None:
        """Each override is a `KEY=VALUE` that holds in every slot and is never saved."""
        self.all = [Profile(slot) for slot in SLOTS]
        self._flush_storage = flush_storage
        self.problems: list[str] = []
        self._last = StoredFile(data_dir() / "slot.json", _LastSlot, 1)
        for profile in self.all:
            for override in overrides:
                _override(profile.settings.value, override)
            profile.settings.forget_changes()
        self.choose(self._last.value.slot if self._last.value.slot in SLOTS else 1)

    def choose(self, slot: int) -> None:
        self.current = self.all[slot - 1]
        self._last.value.slot = slot
        self.problems.clear()
        for file in self.current.files:
            if file.read_error:
                self.report(f"{file.read_error}. The file is kept; using defaults.")

    def save(self) -> None:
        """Writes whatever has changed. Play goes on if that fails."""
        files = [file for each in self.all for file in each.files]
        for write in (*(file.save for file in files), self._last.save, self._flush_storage):
            try:
                write()
            except UserError as error:
                self.report(str(error))

    def report(self, problem: str) -> None:
        if problem not in self.problems:
            log.warning("%s", problem)
            self.problems.append(problem)


def _override(settings: Settings, override: str) -> None:
    key, equals, text = override.partition("=")
    section, dot, name = key.strip().lower().partition(".")
    if not (equals and dot):
        raise UserError(f"--set {override}: write it as SECTION.KEY=VALUE, like video.field_of_view=110")
    try:
        value = tomllib.loads(f"value = {text}")["value"] if section == "keys" else text
        changed = getattr(convert({section: {name: value}}, Settings), section)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"""--set {override}: keys take a list, like ["w", "up"]""") from error
    except UserError as error:
        raise UserError(f"--set {error}") from error
    if section == "keys":
        settings.keys[name] = changed[name]  # type: ignore[index]
    else:
        setattr(getattr(settings, section), name, getattr(changed, name))
