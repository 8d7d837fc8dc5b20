"""Plays the Windows download under Wine: alone, and with the Linux download on the other end."""

import json
from pathlib import Path
from typing import Any

import project
from downloads.checks.common import (
    CHECKS,
    Command,
    check_failure,
    check_first_match,
    expect,
    play,
    unpack,
)
from downloads.checks.servers import check_site, serving, tick_spacing
from downloads.checks.wine import windows_path, wine
from downloads.linux import LINUX
from downloads.steps import emptied, run
from downloads.windows import WINDOWS

_SEEDED_MATCH_S = "30"


def check_under_wine(display: str) -> None:
    windows, linux = unpack(WINDOWS, CHECKS / "windows"), unpack(LINUX, CHECKS / "linux")
    home, linux_home = CHECKS / "windows/hôme", emptied(CHECKS / "linux/hôme")
    with wine(display) as wine_env:
        env = wine_env | {"OVERTICK_HOME": windows_path(home)}
        linux_env = wine_env | {"OVERTICK_HOME": str(linux_home)}
        for command in project.COMMANDS:
            answer = run("wine", windows / f"{command}.exe", "--version", env=env)
            expect("compiled" in answer, f"{command}.exe is compiled, and prints")
        game: Command = ["wine", windows / "Overtick.exe"]
        check_first_match(game, env, home, windows_path(home), "wine")
        check_failure(game, env, home, "wine-failure")

        here = _seeded_match([linux / "runtime/bin/python3"], linux_env)
        there = _seeded_match(["wine", windows / "runtime/python.exe"], env)
        hashes = " ".join(match["hash"][:8] for match in there["matches"].values())
        expect(here == there and there["compiled"], f"the seeded match gives Linux's hashes: {hashes}")

        windows_swarm: Command = ["wine", windows / "overtick-swarm.exe"]
        linux_swarm: Command = [linux / "overtick-swarm"]
        with serving([linux / "overtick-server"], linux_env) as address:
            play([*game, "--connect", address], env, home, windows_path(home), "wine-joining")
            control = _corrections_alone(linux_swarm, linux_env, address)
            joining = _corrections_alone(windows_swarm, env, address)
        with serving(["wine", windows / "overtick-server.exe"], env) as address:
            hosting = _corrections_alone(linux_swarm, linux_env, address)
            with tick_spacing(address) as relay:
                _swarm(linux_swarm, linux_env, relay, 1)
            _swarm(linux_swarm, linux_env, address, 4)
        check_site(["wine", windows / "overtick-server.exe"], env, "wine")
        # On a busy machine commands come late, which causes corrections on any system.
        counts = f"{joining} on a Linux server, {hosting} on a Windows server; Linux with Linux has {control}"
        expect(joining == hosting == 0, f"a client of the other system has no corrections alone: {counts}")


def _swarm(command: Command, env: dict[str, str], address: str, clients: int, *options: str) -> Any:
    totals = json.loads(
        run(*command, address, "--seconds", "10", "--clients", str(clients), *options, env=env)
    )
    expect(
        (totals["connected"], totals["dropped"]) == (clients, 0), f"{Path(command[-1]).name} played: {totals}"
    )
    return totals


def _corrections_alone(command: Command, env: dict[str, str], address: str) -> int:
    return int(_swarm(command, env, address, 1, "--peaceful")["corrections"])


def _seeded_match(python: Command, env: dict[str, str]) -> Any:
    tests: Path = project.ROOT / "tests"
    return json.loads(run(*python, "-m", "harness.seeded_match", _SEEDED_MATCH_S, cwd=tests, env=env))
