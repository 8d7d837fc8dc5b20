import sys
from types import SimpleNamespace
from unittest.mock import patch

import psutil
import pytest
from hypothesis import settings

from overtick.sim.modes.catalogue import MODES
from overtick_server.bots.navigation.store import navigation_for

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
def _navigation_without_a_thread(monkeypatch):
    """A stepped clock would race the real job's thread."""

    def finished_job(level, mode, _urgent):
        return SimpleNamespace(navigation=navigation_for(level, mode), failure="", cancel=lambda: None)

    monkeypatch.setattr("overtick_server.maps.map_cycle.NavBuildJob", finished_job)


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


@pytest.fixture
def memory_cap():
    """On Linux, the test gets a MemoryError if it takes more than 128 MiB."""
    if sys.platform != "linux":
        yield
        return
    process = psutil.Process()
    before = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + (128 << 20), before[1]))
    yield
    process.rlimit(psutil.RLIMIT_AS, before)
