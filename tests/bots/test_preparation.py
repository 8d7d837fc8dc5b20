import time

import pytest

from harness.maps import entity, level_of, room, spawn
from overtick.files.home import cache_dir
from overtick_server.bots.navigation import store
from overtick_server.bots.navigation.build_job import NavBuildJob
from overtick_server.bots.navigation.encoding import encode


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OVERTICK_HOME", str(tmp_path / "own"))


def level(item_x=100):
    weapon = entity("weapon_arc", origin=(item_x, 0, 16))
    return level_of(room((-256, -256, 0), (256, 256, 128)), spawn(), weapon)


def prepare(level, mode="dm"):
    """The navigation's bytes, and the progress that was shown: none, if it came from the cache."""
    shares = []
    return encode(store.navigation_for(level, mode, shares.append)), shares


def cached():
    return sorted((cache_dir() / "navigation").iterdir())


def test_navigation_is_made_once_with_progress_and_then_comes_from_the_cache():
    made, shares = prepare(level())

    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0.0, 1.0)
    assert prepare(level()) == prepare(level(), "tdm") == (made, [])


def test_an_edited_map_of_the_same_name_gets_its_own_navigation():
    assert prepare(level())[0] != prepare(level(item_x=-100))[0]
    assert len(cached()) == 2


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:99] + b"!" + b[100:]])
def test_a_damaged_cache_file_is_made_again(damage):
    made, _ = prepare(level())
    (path,) = cached()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))

    assert prepare(level())[0] == made
    assert path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_reported_and_bots_still_get_their_navigation(caplog):
    cache_dir().mkdir(parents=True, exist_ok=True)
    (cache_dir() / "navigation").write_text("a file in the folder's place")

    assert store.navigation_for(level(), "dm").goals
    assert "cannot keep the navigation of test" in caplog.text


def test_the_cache_keeps_only_so_many_maps(monkeypatch):
    monkeypatch.setattr(store, "FILES_MAX", 2)
    for item_x in range(4):
        prepare(level(item_x))

    assert len(cached()) == 2


def test_a_server_gets_the_same_navigation_from_another_process():
    job = NavBuildJob(level(), "dm")
    assert job.navigation is None
    deadline = time.monotonic() + 60
    while not (job.navigation or job.failure) and time.monotonic() < deadline:
        time.sleep(0.02)
    cached()[0].unlink()

    assert encode(job.navigation) == prepare(level())[0]
