"""The folders for settings, saves, keys and caches: the platform's own, or all under OVERTICK_HOME."""

import os
from pathlib import Path

import platformdirs

from overtick.errors import UserError


def config_dir() -> Path:
    return _under_home("config") or platformdirs.user_config_path("overtick", appauthor=False)


def data_dir() -> Path:
    return _under_home("data") or platformdirs.user_data_path("overtick", appauthor=False)


def cache_dir() -> Path:
    return _under_home("cache") or platformdirs.user_cache_path("overtick", appauthor=False)


def expand_user(path: Path) -> Path:
    """Replaces a leading ~ or ~user. Raises UserError if there is no such home."""
    try:
        return path.expanduser()
    except RuntimeError:
        raise UserError(f"cannot find the home folder {path.parts[0]} of {path}") from None


def _under_home(name: str) -> Path | None:
    home = os.environ.get("OVERTICK_HOME")
    return Path(home, name) if home else None
