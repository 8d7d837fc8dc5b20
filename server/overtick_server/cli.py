"""The overtick-server command."""

import argparse
import os
import signal
import sys
from operator import attrgetter
from pathlib import Path

from overtick.files.home import config_dir
from overtick.sim.modes.catalogue import MODES
from overtick.version import describe
from overtick_server.config import KEYS, ConfigSources
from overtick_server.entry import exit_status_of
from overtick_server.io.health import check_health, saved_address

SETTING_FLAGS = {
    "--bind": ("ADDRESS", "listen on this address alone (default: every IPv4 and IPv6 address)"),
    "--port": ("PORT", "UDP port (default: 28128; 0 takes any free one)"),
    "--map": ("MAP", "a shipped map, one in the maps folder, or the path of a .map, .bsp or .pk3 file"),
    "--mode": ("MODE", f"{', '.join(MODES)}, or a plug-in's (default: dm)"),
    "--bots": ("N", "bots, which leave only when places run out (default: 0)"),
    "--fill-to": ("N", "top the match up to N players with bots that give way to people"),
    "--skill": ("0-5", "the bots' skill (default: 3)"),
    "--max-players": ("N", "places, up to 128 (default: 16)"),
    "--http": ("HOST:PORT", "serve a status page, /status, /metrics and /healthz (default: off)"),
    "--web": (
        "HOST:PORT",
        "let people play in a browser, at this address, such as 0.0.0.0:28180 (default: off)",
    ),
    "--web-files": ("FOLDER", "the browser's client (default: the one that is installed, or dist/web)"),
    "--web-udp-port": ("PORT", "the UDP port for browsers (default: the same number as in --web)"),
    "--web-public-address": ("HOST[:PORT]", "where browsers reach that port (default: the host in the link)"),
    "--name": ("TEXT", "the name in server lists"),
    "--score-limit": ("N", "the score that wins; 0 is none (default: the mode's own)"),
    "--time-limit": ("MINUTES", "0 is none (default: 10)"),
    "--warmup": ("SECONDS", "the longest wait for players to be ready; 0 skips the countdown (default: 15)"),
    "--lives": ("N", "lives in an expedition (default: 3)"),
    "--maps-folder": ("FOLDER", "your own maps (default: maps in the data folder)"),
    "--record": ("FOLDER", "record each match into a file there (default: off)"),
    "--record-limit-mb": ("N", "delete the oldest recordings beyond this (default: 1000)"),
    "--log-format": ("FORMAT", "text or json (default: text)"),
}
LOCAL_FLAGS = {"idle_limit": 0}


def main() -> int:
    arguments = _parser().parse_args()
    # These handlers last until the event loop sets its own. As PID 1, a process with none ignores SIGTERM.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    return exit_status_of("overtick-server", lambda: _run(arguments))


def _run(arguments: argparse.Namespace) -> None:
    flags = {key: value for key, value in vars(arguments).items() if key in KEYS and value is not None}
    if arguments.local:
        sources = ConfigSources(None, os.environ, LOCAL_FLAGS | flags)
    else:
        sources = ConfigSources(arguments.config or _default_config_path(), os.environ, flags)
    if arguments.health:
        saved = None if flags or arguments.config else saved_address()
        check_health(*saved or attrgetter("bind", "port")(sources.read()))
        print("healthy")
        return
    from overtick_server.io.serve import check, serve  # Imported late, to keep health checks cheap.

    if arguments.check:
        print(check(sources))
    else:
        serve(sources, arguments.local)


def _default_config_path() -> Path | None:
    if named := os.environ.get("OVERTICK_CONFIG"):
        return Path(named)
    path = config_dir() / "server.toml"
    return path if os.path.isfile(path) else None  # noqa: PTH113 (Path's raises without access.)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="overtick-server",
        description="Runs an Overtick match. Type help at it for its commands.",
        epilog="Flags win over OVERTICK_* variables, which win over the file. The file's keys are the flags' "
        "names with underscores, and greeting, password, admins, rotation, idle_limit, voting and key_file.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"%(prog)s {describe()}")
    add("--config", metavar="FILE", type=Path, help="TOML (default: server.toml in the config folder)")
    for flag, (metavar, text) in SETTING_FLAGS.items():
        add(flag, metavar=metavar, help=text)
    add("--instagib", action="store_const", const=True, help="one weapon, and one hit kills")
    add("--upnp", action="store_const", const=True, help="ask the router to open the ports, until the exit")
    list_help = "announce the server on this list; can be repeated (in the file: lists)"
    add("--list", dest="lists", action="append", metavar="URL", help=list_help)
    plugin_help = "load a plug-in, by its entry point or its .py file; can be repeated (in the file: plugins)"
    add("--plugin", dest="plugins", action="append", metavar="NAME", help=plugin_help)
    add("--check", action="store_true", help="check the settings and their maps, and exit")
    add("--health", action="store_true", help="exit 0 if the server answers; alone, the last one started")
    add("--local", action="store_true", help=argparse.SUPPRESS)
    return parser
