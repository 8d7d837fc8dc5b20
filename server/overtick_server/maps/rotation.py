"""Map rotation: finding and loading the maps that a server can play, and the order in which they follow."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from overtick.errors import UserError
from overtick.files.listings import listings
from overtick.files.maps import SHIPPED_FOLDER, find_map, map_name, maps_in, own_maps_folder, read_level
from overtick.maps.level import Level
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.rules import DEFAULT_MODE, ModeName
from overtick_server.config import Config, ConfigSources, RotationEntry
from overtick_server.core.instance import MatchInstance

CHOICES_MAX = 3
LARGE_MAP = "citadel"
DEFAULT_MAP_PLAYERS_MAX = 24


@dataclass(frozen=True)
class LoadedMap:
    """A rotation entry whose map has been read, and whose mode has been decided."""

    path: Path
    level: Level
    mode: ModeName

    @property
    def has_shipped_name(self) -> bool:
        return self.level.name.lower() in listings()

    def describe(self) -> str:
        replaces = self.has_shipped_name and self.path.parent != SHIPPED_FOLDER
        note = f" ({self.path}, not the shipped map)" if replaces else ""
        return f"{self.mode} on {self.level.name}{note}"


def maps_folder(config: Config) -> Path:
    return Path(config.maps_folder) if config.maps_folder else own_maps_folder()


def map_names(config: Config) -> list[str]:
    own = set(map(map_name, maps_in(maps_folder(config))))
    return sorted(own | (listings().keys() - set(map(str.lower, own))))


def load_map(entry: RotationEntry, config: Config, default_mode: str = DEFAULT_MODE) -> LoadedMap:
    """Reads the entry's map, which is slow. Raises UserError."""
    path = find_map(entry.map, [maps_folder(config)])
    level = read_level(path)
    suits = not level.modes or traits_of(default_mode).map_mode in level.modes
    return LoadedMap(path, level, entry.mode or (default_mode if suits else level.modes[0]))


def read_checked(sources: ConfigSources) -> tuple[Config, LoadedMap]:
    """Reads the settings, checks that every map they name is playable, and returns the first. It is slow."""
    config = sources.read()
    (first, origin), *others = _named_entries(config, sources)
    loaded_map = _load_playable(first, config, origin)
    _check_playable(others, config)
    return config, loaded_map


def read_checked_again(sources: ConfigSources) -> Config:
    """Does the same for a reload, in which the server already has a map."""
    config = sources.read()
    _check_playable(_named_entries(config, sources), config)
    return config


def _named_entries(config: Config, sources: ConfigSources) -> list[tuple[RotationEntry, str]]:
    """Returns the maps in the settings, the first to be played first, each with its origin for errors."""
    if config.maps_folder and not os.path.isdir(config.maps_folder):  # noqa: PTH112 (Path's may raise.)
        raise UserError(f"{sources.origin('maps_folder')}: {config.maps_folder} is not a folder")
    keys = dict.fromkeys(_rotation(config), "rotation")
    if config.map or not keys:
        keys = {RotationEntry(config.map or _first_map(config), config.mode): "map"} | keys
    return [(entry, sources.origin(key)) for entry, key in keys.items()]


def _check_playable(entries: list[tuple[RotationEntry, str]], config: Config) -> None:
    for entry, origin in entries:
        entities = _load_playable(entry, config, origin).level.entities
        # Freeing a whole level is one long step, in which no other thread runs. So it goes piece by piece.
        pieces = [piece for entity in entities for piece in entity.shape.pieces]
        del entities
        while pieces:
            pieces.pop()


def _load_playable(entry: RotationEntry, config: Config, origin: str) -> LoadedMap:
    try:
        loaded_map = load_map(entry, config)
        MatchInstance(loaded_map.level, config.rules(loaded_map.mode))
    except UserError as error:
        raise UserError(f"{origin}: {error}") from error
    return loaded_map


def _rotation(config: Config) -> list[RotationEntry]:
    return [RotationEntry(entry.map, entry.mode or config.mode) for entry in config.rotation]


def _first_map(config: Config) -> str:
    name = traits_of(config.mode or DEFAULT_MODE).default_map
    is_crowded = name == traits_of(DEFAULT_MODE).default_map and config.max_players > DEFAULT_MAP_PLAYERS_MAX
    return LARGE_MAP if is_crowded else name


class Rotation:
    """With no rotation and no map set, or in a `local` match, the shipped maps that suit the mode follow."""

    def __init__(self, config: Config, local: bool, retired: Collection[str] = ()) -> None:
        self._config = config
        self._uses_shipped_maps = not config.map or local
        self._entries = [entry for entry in _rotation(config) if entry.mode not in retired]
        maps = [entry.map for entry in self._entries]
        self._next = 1 if not config.map else maps.index(config.map) + 1 if config.map in maps else 0

    def choices(self, loaded_map: LoadedMap, player_count: int, lost: bool) -> list[RotationEntry]:
        """Returns what may follow this match. The first is played unless the players vote for another."""
        again = RotationEntry(str(loaded_map.path), loaded_map.mode)
        if traits_of(loaded_map.mode).campaign and (lost or not self._entries):
            return [again if lost else RotationEntry(str(_next_world(loaded_map)), loaded_map.mode)]
        if self._entries:
            return list(dict.fromkeys(self._upcoming()))[:CHOICES_MAX]
        is_by_name = loaded_map.path.parent in (SHIPPED_FOLDER, maps_folder(self._config))
        if not (self._uses_shipped_maps and is_by_name and loaded_map.has_shipped_name):
            return [again]
        current = loaded_map.level.name.lower()
        names = sorted(self._suited(loaded_map.mode, player_count), key=lambda name: name <= current)
        others = [RotationEntry(name, loaded_map.mode) for name in names if name != current]
        return [*others[: CHOICES_MAX - 1], again]

    def advance_to(self, entry: RotationEntry) -> None:
        if entry in self._entries:
            self._next += self._upcoming().index(entry) + 1

    def _upcoming(self) -> list[RotationEntry]:
        start = self._next % len(self._entries)
        return self._entries[start:] + self._entries[:start]

    def _suited(self, mode: str, player_count: int) -> list[str]:
        """Returns the shipped maps that fit at least half the players, and are not too large to meet in."""
        fits = range((player_count + 1) // 2, max(player_count, 4) * 4 + 1)
        map_mode = traits_of(mode).map_mode
        return [name for name, each in listings().items() if map_mode in each.modes and each.players in fits]


def _next_world(loaded_map: LoadedMap) -> Path:
    """Returns the map that the exit names if it is in this folder, or the next shipped one, or this one."""
    beside = {path.stem.lower(): path for path in reversed(maps_in(loaded_map.path.parent))}
    map_mode = traits_of(loaded_map.mode).map_mode
    names = [exit.text("map").lower() for exit in loaded_map.level.of_kind("trigger_changelevel", map_mode)]
    if loaded_map.path.parent == SHIPPED_FOLDER:
        worlds = [name for name, listing in listings().items() if map_mode in listing.modes]
        names += sorted(worlds, key=lambda name: name <= loaded_map.level.name)
    return next((beside[name] for name in names if name in beside), loaded_map.path)
