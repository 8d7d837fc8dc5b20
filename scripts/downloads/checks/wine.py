"""A Wine prefix of the checks' own."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from downloads.steps import HERE, WORK, require, run, step
from downloads.windows import COMPILER

# No offers to install Mono or Gecko, no menu entries, no crash dialog; and Microsoft's C library, as shipped.
_OVERRIDES = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b"
_PREFIX = "wine"


@contextmanager
def wine(display: str) -> Iterator[dict[str, str]]:
    """Yields the variables to run `wine` with, and afterwards ends all that runs in the prefix."""
    require({"wine": "wine wine64", "wineserver": "wine wine64", COMPILER: "gcc-mingw-w64-x86-64-win32"})
    env = {name: os.environ[name] for name in ("PATH", "HOME")} | {
        "DISPLAY": display,
        "LANG": "C.UTF-8",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": _OVERRIDES,
        "WINEPREFIX": str(WORK / _PREFIX),
    }
    shim = HERE / "checks/bcryptprimitives.c"

    def boot() -> None:
        # Wine's services keep the streams of whatever started them, so that must not be a pipe that we read.
        subprocess.run(["wineserver", "--persistent"], env=env, check=True)
        subprocess.run(
            ["wineboot"], env=env, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )

    def make(prefix: Path) -> None:
        boot()
        run(COMPILER, "-shared", "-o", prefix / "drive_c/windows/system32/bcryptprimitives.dll", shim)
        run("wine", "winecfg", "-v", "win10", env=env)
        stop()

    def stop() -> None:
        subprocess.run(["wineserver", "--kill"], env=env)
        subprocess.run(["wineserver", "--wait"], env=env)

    try:
        step(_PREFIX, [shim], make)
        boot()
        yield env
    finally:
        stop()


def windows_path(path: Path) -> str:
    return f"Z:{path}".replace("/", "\\")
