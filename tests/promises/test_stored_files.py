"""What a release stored still opens, whole. Each `stored-*` folder is a home from that commit."""

import json
import shutil
import tomllib
from pathlib import Path

import msgspec
import pytest

from overtick.files import keys
from overtick_client.profile.profiles import Profiles
from overtick_server.admin.bans import Bans
from overtick_server.config import ConfigSources
from overtick_server.io.serve import check


@pytest.fixture(
    autouse=True, params=sorted(Path(__file__).parent.glob("stored-*")), ids=lambda path: path.name
)
def stored(request, home):
    shutil.copytree(request.param, home, dirs_exist_ok=True)


def contents(path):
    return (tomllib if path.suffix == ".toml" else json).loads(path.read_text(encoding="utf-8"))


def assert_holds(loaded, stored):
    """Later releases may add keys, but every stored value must be there."""
    if isinstance(stored, dict):
        for key in stored.keys() - {"version"}:
            assert_holds(loaded[key], stored[key])
    elif isinstance(stored, list):
        for loaded_item, stored_item in zip(loaded, stored, strict=True):
            assert_holds(loaded_item, stored_item)
    else:
        assert loaded == stored


def test_a_players_slot_settings_expedition_and_servers_open(home):
    profiles = Profiles()
    profile = profiles.current
    assert (profile.slot, profiles.problems) == (2, [])
    assert_holds(msgspec.to_builtins(profile.settings.value), contents(home / "config/settings-2.toml"))
    assert_holds(msgspec.to_builtins(profile.progress.value), contents(home / "data/expedition-2.json"))
    assert_holds(msgspec.to_builtins(profile.servers.value), contents(home / "data/servers-2.json"))


def test_a_players_key_and_known_servers_open():
    assert keys.load_identity(keys.slot_key_path(2)).public.hex().startswith("8f40c5adb68f2562")
    assert keys.known_key(("arena.example", 28128)) == b"\x11" * 32
    assert keys.known_key(("::1", 4000)) == b"\x22" * 32


def test_a_servers_config_and_key_open(home):
    path = home / "config/server.toml"
    sources, stored = ConfigSources(path, {}, {}), contents(path)
    config = sources.read()
    assert Path(config.maps_folder) == path.parent / stored.pop("maps_folder")
    assert Path(config.key_file) == path.parent / stored.pop("key_file")
    assert_holds(msgspec.to_builtins(config), stored)
    assert keys.read_identity(Path(config.key_file)).public.hex().startswith("358072d6365880d1")
    assert "tdm on bastion" in check(sources)


def test_a_servers_bans_still_hold(home):
    path = home / "data/server/bans.json"
    bans = Bans(path, lambda: 2e9)
    assert_holds(msgspec.to_builtins(bans.active()), contents(path)["bans"])
    assert bans.find(b"\x33" * 32, "198.51.100.1").reason == "spam"
    assert bans.find(bytes(32), "2001:db8::7").reason == "flood"
    assert bans.find(bytes(32), "198.51.100.1") is None
