"""The `overtick-map` command."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from msgspec import json
from rich.console import Console
from rich.progress import Progress

from overtick.errors import UserError
from overtick.files.listings import listings
from overtick.files.maps import find_map, read_level
from overtick.maps.level import PLAYERS_MAX, Level
from overtick.sim.modes.catalogue import MODES
from overtick.sim.rules import DEFAULT_MODE, ModeName
from overtick.version import describe as describe_version
from overtick_server.bots.navigation.graph import NavGraph
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.config import Config
from overtick_server.entry import exit_status_of
from overtick_server.maps.rotation import maps_folder
from overtick_server.maptool.check import check, describe
from overtick_server.maptool.soak import soak

SOAK_SECONDS_MAX = 86_400


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    return exit_status_of("overtick-map", lambda: arguments.run(arguments))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="overtick-map", description="Lists, checks and draws Overtick maps."
    )
    parser.add_argument("--version", action="version", version=f"overtick-map {describe_version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, about: str, run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
        added.set_defaults(run=run)
        return added

    listing = command("list", "list the shipped maps", _list)
    checking = command("check", "report on a map, and play it with bots if asked", _check)
    drawing = command("picture", "draw a map from above, with spawns, items and reachable ground", _draw)
    installing = command("editor", "install Overtick's files for TrenchBroom", _install)
    folder_help = "its folder of games (default: %(default)s)"
    installing.add_argument("--folder", type=Path, default=_games_folder(), help=folder_help)
    for each in (listing, checking):
        each.add_argument("--json", action="store_true", help="print JSON")
    for each in (checking, drawing):
        each.add_argument(
            "map", metavar="MAP", help="a shipped map's name, or a .map, .bsp or .pk3 file, or FILE.pk3:NAME"
        )
        each.add_argument("--mode", type=str.lower, choices=MODES, help="default: the first that the map has")
    checking.add_argument("--soak", type=float, metavar="SECONDS", help="play this much game time with bots")
    checking.add_argument("--bots", type=int, default=8, metavar="N", help="for the soak (default: 8)")
    checking.add_argument("--seed", type=int, default=0, help="for the soak; one seed is always one match")
    drawing.add_argument("png", type=Path, metavar="PNG", help="the file to write")
    return parser


def _list(arguments: argparse.Namespace) -> None:
    if arguments.json:
        _print_json([{"name": name, **listing._asdict()} for name, listing in listings().items()])
        return
    for name, listing in listings().items():
        print(f"{name:10} {listing.title:24} {listing.players:2} players  {' '.join(listing.modes)}")


def _check(arguments: argparse.Namespace) -> None:
    if arguments.soak is not None and not 0 < arguments.soak <= SOAK_SECONDS_MAX:
        raise UserError(f"--soak must be more than 0 and at most {SOAK_SECONDS_MAX} seconds")
    if not 1 <= arguments.bots <= PLAYERS_MAX:
        raise UserError(f"--bots must be from 1 to {PLAYERS_MAX}")
    level, mode, navigation = _prepare(arguments)
    report = check(level, mode, navigation)
    if arguments.soak and not report.problem:
        with _progress("soaking") as show:
            report.soak = soak(level, mode, navigation, arguments.soak, arguments.bots, arguments.seed, show)
    if arguments.json:
        _print_json(report)
    else:
        print(describe(report))
    if arguments.soak and report.problem:
        raise UserError(report.problem)


def _draw(arguments: argparse.Namespace) -> None:
    with _needing_pictures():
        from overtick_server.maptool.picture import draw_picture

    path: Path = arguments.png
    if path.suffix.lower() != ".png":
        raise UserError(f"the picture's name must end in .png, and {path} does not")
    level, mode, navigation = _prepare(arguments)
    try:
        path.write_bytes(draw_picture(level, mode, navigation))
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None
    print(path)


def _install(arguments: argparse.Namespace) -> None:
    with _needing_pictures():
        from overtick_server.maptool.editor import install

    print(f"Installed into {install(arguments.folder)}")
    print("Restart TrenchBroom. Under Preferences, Games, Overtick, set the game path to that folder.")


def _games_folder() -> Path:
    if sys.platform in ("win32", "darwin"):
        return platformdirs.user_data_path("TrenchBroom", appauthor=False, roaming=True) / "games"
    return Path("~/.TrenchBroom/games")


@contextmanager
def _needing_pictures() -> Iterator[None]:
    """A server-only install has no graphics packages, and can still list and check maps."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UserError(f"this needs the whole game, and a server alone lacks {error.name}") from None


def _prepare(arguments: argparse.Namespace) -> tuple[Level, ModeName, NavGraph]:
    level = read_level(find_map(arguments.map, [maps_folder(Config())]))
    mode: ModeName = arguments.mode or next(iter(level.modes), DEFAULT_MODE)
    with _progress("preparing bots") as show:
        return level, mode, navigation_for(level, mode, show)


@contextmanager
def _progress(label: str) -> Iterator[Callable[[float], None]]:
    """Shows a progress bar on standard error, if that is a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(label, total=1.0)
        yield lambda share: progress.update(task, completed=share)


def _print_json(value: object) -> None:
    sys.stdout.buffer.write(json.format(json.encode(value)) + b"\n")
