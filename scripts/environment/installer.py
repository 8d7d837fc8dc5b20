"""Makes the environment and installs into it, with the output in a log.

uv does the work, because pip would take most of a first run's minute. pip fetches uv, and takes over where
uv cannot be had or does not work: only pip knows all of its own settings, such as certificates and logins.
"""

import ast
import os
import subprocess
import sys
import sysconfig
import venv
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import project
from environment.places import COMMANDS, FOLDER, PYTHON

_UV_RELEASE = "uv==0.13.*"
_UV = COMMANDS / ("uv.exe" if sys.platform == "win32" else "uv")
_UV_OPTIONS = ("--no-config", "--system-certs", "--python", PYTHON)
# uv reads none of pip's settings. These decide which hosts it may contact.
_UV_VARIABLES = {"index-url": "UV_DEFAULT_INDEX", "no-index": "UV_OFFLINE", "proxy": "HTTPS_PROXY"}
_PIP_SECTIONS = ("global", "install", ":env:")  # A later one wins.
_PIP = (PYTHON, "-m", "pip", "--disable-pip-version-check")
# uv would split a path with a space in it.
_CONSTRAINTS = project.CONSTRAINTS.as_uri()
_LINES_SHOWN = 8


class InstallError(Exception):
    """Its message is all that the user needs to see."""


def create_environment(log: Path) -> None:
    venv.create(FOLDER, symlinks=sys.platform != "win32")
    site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(FOLDER)}))
    if not any(site_packages.glob("pip-*/RECORD")):
        # ensurepip takes ten times as long, for bytecode and for setuptools.
        with ZipFile(_pip_wheel()) as wheel:
            wheel.extractall(site_packages)
    _run(log, *_PIP, "install", "--no-compile", "--only-binary=:all:", _UV_RELEASE, check=False)


def install(log: Path, *arguments: str | Path) -> None:
    """Makes no bytecode: for all that is never imported, that would take longer than the rest."""
    if not (_UV.exists() and _uv(log, "pip", "install", "-c", _CONSTRAINTS, *arguments, check=False)):
        _run(log, *_PIP, "install", "--no-compile", "-c", _CONSTRAINTS, *arguments)
        _UV.unlink(missing_ok=True)  # What stopped uv would stop its build too.


def build_wheel(log: Path, source: Path, folder: Path) -> Path:
    if _UV.exists():
        _uv(log, "build", "--wheel", "--out-dir", folder, source, check=True)
    else:
        _run(log, *_PIP, "wheel", "--verbose", "--no-deps", "--wheel-dir", folder, source)
    return next(folder.glob("*.whl"))


def _pip_wheel() -> Path:
    """Python comes with one, which Debian and Fedora keep in a folder of their own."""
    folders = [Path(sysconfig.get_path("stdlib"), "ensurepip/_bundled")]
    folders += [Path(folder)] if (folder := sysconfig.get_config_var("WHEEL_PKG_DIR")) else []
    for wheel in (wheel for folder in folders for wheel in folder.glob("pip-*.whl")):
        return wheel
    raise InstallError("This Python cannot make an environment. On Debian, install python3-venv.")


def _uv(log: Path, *arguments: str | Path, check: bool) -> bool:
    return _run(log, _UV, *arguments, *_UV_OPTIONS, check=check, variables=_pip_settings_for_uv())


@cache
def _pip_settings_for_uv() -> dict[str, str]:
    lines = subprocess.run([*_PIP, "config", "list"], capture_output=True, text=True).stdout.splitlines()
    settings = dict(line.split("=", 1) for line in lines)
    return {
        variable: ast.literal_eval(settings[f"{section}.{name}"])
        for section in _PIP_SECTIONS
        for name, variable in _UV_VARIABLES.items()
        if f"{section}.{name}" in settings
    }


def _run(
    log: Path, *command: str | Path, check: bool = True, variables: dict[str, str] | None = None
) -> bool:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with log.open("ab") as file:
        result = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=file, stderr=file, env=environment | (variables or {})
        )
    if result.returncode and check:
        lines = log.read_text(encoding="utf-8", errors="replace").splitlines()[-_LINES_SHOWN:]
        raise InstallError("\n".join([*lines, f"Overtick could not be installed. The whole log is {log}"]))
    return not result.returncode
