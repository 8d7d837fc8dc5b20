"""The navigation cache: a file for each graph, named after the map's hash. Shipped maps come with theirs."""

import logging
from collections.abc import Callable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import overtick_assets
from overtick.files.atomic import write_atomically
from overtick.files.home import cache_dir
from overtick.maps.level import Level
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.modes.spawning import SPAWNING_TEAMS, spawn_entities
from overtick.sim.rules import ModeName
from overtick_server.bots.navigation.build import build_navigation
from overtick_server.bots.navigation.encoding import decode, encode
from overtick_server.bots.navigation.graph import NavGraph

FORMAT = 8  # Raise this when the encoding, the sampling or the movement changes.
FILES_MAX = 64  # Each save of a map makes a new file. Past this many, the oldest are deleted.
SHIPPED_FOLDER = overtick_assets.ROOT / "routes"  # scripts/map_routes.py fills it.
_RELEASE = version("overtick")
_CHECKSUM_BYTES = 32
_log = logging.getLogger(__name__)


def navigation_for(level: Level, mode: ModeName, report: Callable[[float], None] | None = None) -> NavGraph:
    """Builds the graph if the cache lacks it, which blocks. A running server uses `NavBuildJob` instead."""
    content = read_cached(level, mode) or build_and_cache(level, mode, report or (lambda _: None))
    return decode(content, lambda: None)


def read_cached(level: Level, mode: ModeName) -> bytes | None:
    """The encoded graph, or None if its file is missing or damaged."""
    shipped = shipped_path(level, mode)
    try:
        stored = (shipped if shipped.exists() else _path(level, mode)).read_bytes()
    except OSError:
        return None
    content = stored[_CHECKSUM_BYTES:]
    return content if sha256(content).digest() == stored[:_CHECKSUM_BYTES] else None


def build_and_cache(level: Level, mode: ModeName, report: Callable[[float], None]) -> bytes:
    content, path = encode(build_navigation(level, mode, report)), _path(level, mode)
    try:
        write_atomically(path, with_checksum(content))
        for old in sorted(path.parent.glob("*.nav"), key=lambda file: -file.stat().st_mtime)[FILES_MAX:]:
            old.unlink(missing_ok=True)
    except OSError as error:
        _log.warning("cannot keep the navigation of %s in %s: %s", level.name, path.parent, error.strerror)
    return content


def with_checksum(content: bytes) -> bytes:
    return sha256(content).digest() + content


def shipped_path(level: Level, mode: ModeName) -> Path:
    return SHIPPED_FOLDER / _name(level, mode)


def _path(level: Level, mode: ModeName) -> Path:
    return cache_dir() / "navigation" / f"{_RELEASE}-{_name(level, mode)}"


def _name(level: Level, mode: ModeName) -> str:
    """Modes with the same entities and spawn points share a file."""
    traits = traits_of(mode)
    entities = [entity.index for entity in level.entities if entity.in_mode(traits.map_mode)]
    spawns = {e.index for team in SPAWNING_TEAMS for e in spawn_entities(level, traits, team)}
    terms = repr((FORMAT, traits.platforming, entities, sorted(spawns)))
    terms += "locks" if traits.locked_doors != traits.platforming else ""  # The two usually go together.
    return f"{level.digest}-{sha256(terms.encode()).hexdigest()[:12]}.nav"
