"""The bots' routes in assets/routes are those that today's code makes of today's maps."""

import pytest

from map_routes import FOLDER, routes_of
from overtick.files.maps import find_map, read_level, shipped_maps
from overtick.version import is_compiled
from overtick_server.bots.navigation.store import read_cached, shipped_path

ADVICE = "run scripts/map_routes.py"


def test_every_shipped_map_has_routes_for_its_modes_and_none_are_left_over(monkeypatch, tmp_path):
    monkeypatch.setenv("OVERTICK_HOME", str(tmp_path / "no cache"))
    levels = [read_level(find_map(name)) for name in shipped_maps()]
    matches = [(level, mode) for level in levels for mode in level.modes]

    assert {path.name for path in FOLDER.iterdir()} == {shipped_path(*each).name for each in matches}, ADVICE
    assert all(read_cached(*each) for each in matches)


@pytest.mark.skipif(not is_compiled(), reason="making routes is too slow interpreted")
@pytest.mark.parametrize("name", shipped_maps())
def test_the_shipped_routes_are_current(name):
    stale = [file for file, content in routes_of(name).items() if (FOLDER / file).read_bytes() != content]
    assert not stale, ADVICE
