import sys
from unittest.mock import patch

import pytest
from hypothesis import settings

from overtick.sim.modes.catalogue import MODES

pytest_plugins = ["harness.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def _only_built_in_modes():
    with patch.dict(MODES):
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, shared_cache):
    """Every test gets an empty OVERTICK_HOME, but for the cache: deriving data from a map is slow."""
    folder = tmp_path / "overtick hôme"
    folder.mkdir()
    if sys.platform != "win32":  # There a link takes a privilege.
        (folder / "cache").symlink_to(shared_cache, target_is_directory=True)
    monkeypatch.setenv("OVERTICK_HOME", str(folder))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return folder
