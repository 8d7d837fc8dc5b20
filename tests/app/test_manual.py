"""docs/playing.md says what the code does."""

import re
import tomllib
from pathlib import Path

import msgspec

from overtick.files.typed import convert
from overtick.sim.weapons import WEAPONS
from overtick_client.profile.bindings import WEAPON_ACTIONS, Action
from overtick_client.profile.settings import Settings

MANUAL = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")


def test_every_setting_and_action_is_in_the_manual():
    sections = msgspec.to_builtins(Settings())
    tables = sections.keys() - {"version", "keys", "loop"}
    names = [f"{section}.{key}" for section in tables for key in sections[section]]

    assert [name for name in (*names, *{*Action} - {*WEAPON_ACTIONS}) if f"`{name}`" not in MANUAL] == []


def test_the_manuals_example_loads():
    settings = convert(tomllib.loads(re.search(r"```toml(.*?)```", MANUAL, re.S)[1]), Settings)

    assert (settings.look.sensitivity, settings.keys[Action.ZOOM]) == (1.8, ["lshift"])


def test_the_manual_has_each_weapons_key_damage_and_rate():
    for key, weapon in enumerate(WEAPONS, 1):
        row = rf"\| {key} \| {weapon.name.title()} \|[^|]+\|[^|]* {weapon.damage} \| {weapon.reload_ms} \|"
        assert re.search(row, MANUAL), weapon.name
