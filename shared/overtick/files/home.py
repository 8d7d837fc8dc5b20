"""The folders for settings, saves, keys and caches: the platform's own, or all under OVERTICK_HOME."""

import os
from pathlib import Path

import platformdirs


def config_dir() -> Path:
    return _under_home("config") or platformdirs.user_config_path("overtick", appauthor=False)


def data_dir() -> Path:
    return _under_home("data") or platformdirs.user_data_path("overtick", appauthor=False)


def cache_dir() -> Path:
    return _under_home("cache") or platformdirs.user_cache_path("overtick", appauthor=False)


def _under_home(name: str) -> Path | None:
    home = os.environ.get("OVERTICK_HOME")
    return Path(home, name) if home else None
