"""Plays the Linux download on a Debian that has a graphics driver and no Python. It takes root."""

import os
from pathlib import Path

import project
from downloads.checks.common import check_failure, check_first_match, expect, unpack
from downloads.checks.servers import check_site
from downloads.linux import LINUX
from downloads.steps import require, run, step

_START_S_MAX = 5
_PACKAGES = "libgl1,libegl1,libgl1-mesa-dri,libx11-6,libxext6,libxi6"
_APT_SOURCES = ("/etc/apt/sources.list.d/debian.sources", "/etc/apt/sources.list")


def check_in_chroot(display: str) -> None:
    require({"mmdebstrap": "mmdebstrap", "chroot": "coreutils"})
    root = step("chroot", [_PACKAGES], _make_root)
    expect(
        not [*root.glob("usr/bin/python*"), *root.glob("usr/lib/**/libpython*")], "the chroot has no Python"
    )
    folder = Path("/", unpack(LINUX, root / "opt").relative_to(root))
    home_there = folder.with_name("hôme")
    home = root / home_there.relative_to("/")
    # The display is reached by its abstract socket. A stray Python setting must not matter.
    env = {
        "PATH": os.environ["PATH"],
        "DISPLAY": display,
        "OVERTICK_HOME": str(home_there),
        "PYTHONHOME": "/x",
    }
    for command in project.COMMANDS:
        expect("compiled" in run("chroot", root, folder / command, "--version"), f"{command} is compiled")
    game: list[str | Path] = ["chroot", root, folder / "overtick"]
    seconds = check_first_match(game, env, home, str(home_there), "linux")
    check_failure(game, env, home, "linux-failure")
    check_site(["chroot", root, folder / "overtick-server"], env, "linux")
    expect(seconds <= _START_S_MAX, f"linux: the first start took at most {_START_S_MAX} s")


def _make_root(root: Path) -> None:
    sources = next(path for path in _APT_SOURCES if Path(path).exists())
    run("mmdebstrap", "--variant=essential", f"--include={_PACKAGES}", "bookworm", root, sources)
