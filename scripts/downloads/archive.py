"""Puts a download together."""

import shutil
from pathlib import Path

import project
from downloads import licences
from downloads.extensions import compiled_modules
from downloads.libraries import install_wheels, interpreted_game
from downloads.premade import premade_cache
from downloads.pythons import compile_bytecode, conda_python
from downloads.steps import HERE, WORK, BuildError, copy_matching, emptied, remove_matching, say, step
from downloads.system import System

DIST = project.ROOT / "dist"
MEGABYTES_MAX = 130
_UNUSED_STANDARD_FILES = (
    *("config-*", "curses", "ensurepip", "idlelib", "lib2to3", "site-packages", "test"),
    *("tkinter", "turtle*", "**/__pycache__"),
)
# All but the last need libraries that are left out. `platform` does without _wmi, which crashes Wine.
_UNUSED_STANDARD_EXTENSIONS = (
    *("_crypt", "_ctypes_test", "_curses", "_msi", "_test", "_tkinter", "_uuid", "nis"),
    *("readline", "xx", "_wmi"),
)
# rich asks for Pygments to colour code, and the UPnP client for DIDL-Lite to play media.
_UNUSED_LIBRARIES = ("[pP]ygments*", "didl_lite", "python_didl_lite*")
_UNUSED_LIBRARY_FILES = (
    *("**/*.pyi", "**/*.lib", "**/*.a", "**/*.h", "**/*.pyx", "numpy/**/tests", "numpy/f2py"),
    *("imgui_bundle/assets", "imgui_bundle/demos_*"),
    *("PIL/_avif*", "pillow.libs/libavif*"),
    *("pygame/docs", "pygame/examples", "pygame/tests", "pygame/freesansbold.ttf"),
)


def build(system: System, site: Path) -> Path:
    python = conda_python(system.conda_platform, *system.conda_packages)
    extensions = compiled_modules(system.toolchain(python))
    runtime, cache = _runtime(system, python), premade_cache()

    say(f"Packing {system.archive}")
    game = emptied(WORK / "staging")
    for layer in (interpreted_game(), extensions):
        shutil.copytree(layer, game, dirs_exist_ok=True)
    shutil.copytree(cache, game / "overtick_assets/cache")
    shutil.copyfile(HERE / "launchers/launch.py", game / "overtick_launch.py")
    compile_bytecode(game)

    folder = emptied(WORK / system.name)
    shutil.copytree(runtime, folder, dirs_exist_ok=True)
    shutil.copytree(game, _site_packages(system, folder), dirs_exist_ok=True)
    shutil.copytree(site, folder / "runtime/share/overtick/web")  # Where the server looks for it.
    system.add_launchers(folder)
    licences.gather_own(folder / "licences")
    shutil.copytree(site / "licences", folder / "licences/web")
    copy_matching(HERE, ["README.txt"], folder)
    return _pack(system, folder)


def _runtime(system: System, python: Path) -> Path:
    """Returns the part of the download that does not depend on the game's source."""

    def make(folder: Path) -> None:
        runtime, site_packages = folder / "runtime", _site_packages(system, folder)
        system.copy_python(python, runtime)
        remove_matching(runtime / system.standard_library, _UNUSED_STANDARD_FILES)
        remove_matching(
            runtime, [f"**/{name}*.{kind}" for name in _UNUSED_STANDARD_EXTENSIONS for kind in ("so", "pyd")]
        )
        install_wheels(project.LIBRARIES, system.wheel_platforms, site_packages)
        remove_matching(site_packages, _UNUSED_LIBRARIES)
        licences.gather_libraries(system, python, site_packages, folder / "licences")
        remove_matching(site_packages, _UNUSED_LIBRARY_FILES)
        compile_bytecode(runtime)

    recipe = [HERE / f"{name}.py" for name in ("archive", "libraries", "licences", "pythons", system.name)]
    return step(f"runtime-{system.name}", [project.CONSTRAINTS, *project.LIBRARIES, *recipe], make)


def _site_packages(system: System, folder: Path) -> Path:
    return folder / "runtime" / system.standard_library / "site-packages"


def _pack(system: System, folder: Path) -> Path:
    part = WORK / system.archive
    system.pack(folder, part)
    if (megabytes := part.stat().st_size / 1e6) > MEGABYTES_MAX:
        raise BuildError(f"{part} has {megabytes:.0f} MB, and the limit is {MEGABYTES_MAX}.")
    DIST.mkdir(exist_ok=True)
    return part.replace(DIST / system.archive)
