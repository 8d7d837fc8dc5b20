"""Loading plug-ins, by entry point or by path, and adding their modes to the catalogue."""

import importlib.util
import re
import sys
import traceback
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

import msgspec

from overtick.errors import UserError
from overtick.files.typed import convert
from overtick.sim.events import Event
from overtick.sim.modes.base import GameMode
from overtick.sim.modes.catalogue import BUILT_IN, MODES
from overtick.sim.modes.teams import TeamDeathmatch
from overtick.sim.traits import Traits, WeaponChange
from overtick.sim.weapons import WEAPONS
from overtick.text import plain
from overtick_server.config import Config
from overtick_server.plugins.plugin import Mode, Plugin
from overtick_server.plugins.values import Settings, WeaponName, WeaponValues, weapon_index

GROUP = "overtick.plugins"

Loaded = dict[str, Plugin]


def load_plugins(given: list[str]) -> Loaded:
    """Raises UserError: a server must not start without a plug-in that its host counts on."""
    plugins: Loaded = {}
    for each in dict.fromkeys(given):
        is_path = each.lower().endswith(".py")
        name = (Path(each).stem if is_path else each).lower()
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", name) or name in (*plugins, *BUILT_IN):
            raise UserError(
                f"plug-in {each[:200]}: its name must be new, of up to 32 letters, digits, - and _"
            )
        try:
            plugins[name] = _class_in(_from_path(name, Path(each)) if is_path else _from_entry_point(name))()
            if isinstance(mode := plugins[name], Mode):
                MODES[name] = _rules_class(_traits(name, mode))
        except UserError as error:
            raise UserError(f"plug-in {name}: {error}") from error
        except Exception as error:
            lines = [f for f in traceback.extract_tb(error.__traceback__) if "importlib" not in f.filename]
            where = (
                "" if isinstance(error, SyntaxError) else f" ({lines[-1].filename}, line {lines[-1].lineno})"
            )
            raise UserError(
                f"plug-in {name} does not load: {type(error).__name__}: {error}{where}"
            ) from error
    return plugins


def settings_for(plugins: Loaded, config: Config) -> dict[str, Settings]:
    """Raises UserError. The table of a plug-in that is not loaded is left alone."""
    tables = {name.lower(): table for name, table in config.plugin.items()}
    return {
        name: convert(tables[name], type(plugin).settings.__class__, ("plugin", name))
        if name in tables
        else type(plugin).settings
        for name, plugin in plugins.items()
    }


def _from_path(name: str, path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"overtick_plugin_{name}", path)
    if not (path.is_file() and spec and spec.loader):
        raise UserError(f"there is no file {path}")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _from_entry_point(name: str) -> object:
    installed = {point.name.lower(): point for point in entry_points(group=GROUP)}
    if name not in installed:
        others = ", ".join(sorted(installed)) or "none"
        raise UserError(f"it is not installed (installed: {others}). The path of a file must end in .py")
    return installed[name].load()


def _class_in(found: object) -> type[Plugin]:
    own = [
        each
        for each in vars(found).values()
        if getattr(each, "__module__", "") == getattr(found, "__name__", "")
    ]
    candidates = own if isinstance(found, ModuleType) else [found]
    classes = [each for each in candidates if isinstance(each, type) and issubclass(each, Plugin)]
    if len(classes) != 1:
        raise UserError(f"it must have one subclass of Plugin or Mode, and has {len(classes)}")
    return classes[0]


def _traits(name: str, mode: Mode) -> Traits:
    traits = Traits(
        name,
        plain(mode.title or name, 32),
        "",
        mode.score_limit,
        map_mode="tdm" if mode.teams else "dm",
        teams=mode.teams,
        players_min=mode.players_min,
        respawn_s=mode.respawn_s,
        self_damage=mode.self_damage,
        items=mode.items,
        weapons=tuple(_change(weapon, values) for weapon, values in mode.weapons.items()),
    )
    try:
        return msgspec.convert(msgspec.to_builtins(traits), Traits)  # As a client will check them.
    except msgspec.ValidationError as error:
        raise UserError(str(error).replace("`", "")) from error


def _change(name: WeaponName, values: WeaponValues) -> WeaponChange:
    index = weapon_index(name)
    given = {
        field: getattr(WEAPONS[index], field) if value is None else value
        for field, value in vars(values).items()
    }
    return WeaponChange(index, **given)


def _rules_class(own_traits: Traits) -> type[GameMode]:
    """The simulation's side of the mode only spawns players, and balances any teams."""

    class Solo(GameMode):
        traits = own_traits

    class Sides(TeamDeathmatch):
        traits = own_traits

        def on_event(self, event: Event) -> None:
            """Kills do not score by themselves."""

    return Sides if own_traits.teams else Solo
