"""The `overtick` command."""

import argparse
import gc
import logging
import os
import re
import sys
from functools import partial
from pathlib import Path

from overtick.errors import UserError
from overtick.files.maps import find_map
from overtick.net.address import parse_address
from overtick.sim.modes.catalogue import MODES, traits_of
from overtick.sim.rules import DEFAULT_MODE
from overtick.version import describe
from overtick_client.connect.targets import PASSWORD_LENGTH_MAX, WARMUP_S_MAX, Join, LocalMatch, Watch

BOTS_MAX = 63
_WINDOW_SIDES = range(200, 8193)

log = logging.getLogger(__name__)


def main() -> int:
    arguments = _parser().parse_args()
    logging.basicConfig(format="overtick: %(message)s")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # Standard output is for results.
    try:
        return _run(arguments)
    except UserError as error:
        log.error("%s", error)
        return 1
    except KeyboardInterrupt:
        return 130


def _run(arguments: argparse.Namespace) -> int:
    """Runs the game.

    The imports come late, because --help and error messages need no graphics, and because a local
    server can start while the graphics libraries load.
    """
    match = _match(arguments)
    replay = _replay(arguments, match)
    gc.disable()  # Importing makes no garbage, but would set off the collector a hundred times.
    from overtick_client.connect.server_link import with_head_start
    from overtick_client.platform.desktop.system import DESKTOP
    from overtick_client.platform.desktop.window import has_display
    from overtick_client.profile.profiles import Profiles

    if not has_display():
        if len(sys.argv) == 1:
            from overtick_client.app.demo import run_demo

            return run_demo()
        if match is None and arguments.quit_after == float("inf"):
            raise UserError(
                "There is no display to show the menu on. Give --map or --quit-after to run off screen."
            )
        log.warning("There is no display, so this runs off screen.")
    name = [f"player.name={arguments.name}"] if arguments.name is not None else []
    size = ["video.resolution=auto"] if arguments.window else []
    overrides = (*name, *size, *arguments.set)
    profiles = Profiles(overrides, DESKTOP.flush_storage)
    platform = with_head_start(DESKTOP, match, profiles.current) if isinstance(match, LocalMatch) else DESKTOP

    from overtick_client.app.driver import run
    from overtick_client.app.game import AppResult, Game
    from overtick_client.app.options import Options, Subsystems

    window = arguments.window or Options.window_size
    options = Options(
        match, window, overrides, arguments.trace, arguments.screenshot, arguments.quit_after, replay
    )
    game = Game(options, platform, Subsystems(profiles=lambda *_: profiles))
    if arguments.experiment:
        from overtick_client.app.unattended import run_experiment

        return run_experiment(game, arguments.experiment)
    return int(run(game) is AppResult.FAILURE)


def _match(arguments: argparse.Namespace) -> LocalMatch | Join | None:
    name, mode, bots = arguments.map, arguments.mode, arguments.bots
    is_local = (name, mode, bots, arguments.warmup) != (None, None, None, None) or bool(arguments.experiment)
    if len(arguments.password) > PASSWORD_LENGTH_MAX:
        raise UserError(f"a password has at most {PASSWORD_LENGTH_MAX} characters")
    if arguments.connect is not None:
        if arguments.experiment:
            raise UserError("--experiment runs in a local match, and not with --connect")
        if is_local:
            raise UserError("--connect joins a server, which has its own --map, --mode, --bots and --warmup")
        parse_address(arguments.connect)
        return Join(arguments.connect, arguments.password)
    if not is_local:
        return None
    name = traits_of(mode or DEFAULT_MODE).default_map if name is None else name
    find_map(name)
    return LocalMatch(name, mode, bots or 0, warmup_s=arguments.warmup)


def _replay(arguments: argparse.Namespace, match: LocalMatch | Join | None) -> Watch | None:
    if arguments.replay is None:
        if arguments.at is not None or arguments.follow is not None:
            raise UserError("--at and --follow go with --replay")
        return None
    if match:
        raise UserError("--replay plays a recording, and starts or joins no match")
    from overtick.replay.reader import Recording

    if (duration_s := Recording(arguments.replay).duration_s) < (arguments.at or 0):
        raise UserError(f"--at is past the end: the replay lasts {duration_s:.1f} s")
    return Watch(arguments.replay, arguments.at or 0.0, arguments.follow or "")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="overtick",
        description="Plays Overtick. It joins a server, starts a local match, or else opens the menu.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"%(prog)s {describe()}")
    add("--connect", metavar="HOST[:PORT]", help="join a server")
    add("--map", help="start a local match on a shipped map, or on a .map, .bsp or .pk3 file")
    modes = ", ".join(MODES)
    add("--mode", type=str.lower, choices=MODES, metavar="MODE", help=f"start a local match: {modes}")
    bots_help = "start a local match with this many bots (default: 0)"
    add("--bots", type=partial(_whole_number, BOTS_MAX), metavar="N", help=bots_help)
    warmup_help = "start a local match with this longest wait for friends to be ready; 0 skips the countdown"
    add("--warmup", type=partial(_whole_number, WARMUP_S_MAX), metavar="SECONDS", help=warmup_help)
    add("--replay", type=Path, metavar="FILE", help="watch a recording")
    add("--at", type=_seconds, metavar="SECONDS", help="start the replay here")
    add("--follow", metavar="NAME", help="watch the replay through this player's eyes")
    add("--name", help="your name, for this run")
    add("--password", default="", metavar="TEXT", help="the password of the server to join")
    add("--window", type=_window, metavar="WxH", help="its size (default: 1280x720)")
    set_help = "a setting for this run, such as sound.on=false"
    add("--set", action="append", default=[], metavar="KEY=VALUE", help=set_help)
    add("--trace", type=Path, metavar="FILE", help="write a line of JSON for each call of the loop")
    experiment_help = (
        "measure one motion under all eight combinations of the loop's flags, and save a CSV table"
    )
    add("--experiment", type=_new_file, metavar="FILE", help=experiment_help)
    add("--screenshot", type=_picture, metavar="FILE", help="save the last frame on quitting")
    add("--quit-after", type=_seconds, default=float("inf"), metavar="SECONDS", help="quit after this long")
    return parser


def _whole_number(maximum: int, text: str) -> int:
    if not (text.isdecimal() and int(text) <= maximum):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to {maximum}")
    return int(text)


def _window(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"(\d+)[xX](\d+)", text)
    if size is None or not all(int(side) in _WINDOW_SIDES for side in size.groups()):
        sides = f"with sides from {_WINDOW_SIDES[0]} to {_WINDOW_SIDES[-1]}"
        raise argparse.ArgumentTypeError(f"{text!r} is not a size like 1280x720, {sides}")
    return int(size[1]), int(size[2])


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)


def _new_file(text: str) -> Path:
    if Path(text).is_dir() or not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a file in a folder that exists")
    return Path(text)


def _picture(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".bmp") or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a .png, .jpg or .bmp file in a folder that exists")
    return path
