"""Lays out the Python that the page runs: the game, its libraries and a trimmed standard library."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import project
from downloads.extensions import compiled_modules
from downloads.libraries import interpreted_game, python_with_libraries
from downloads.premade import premade_cache
from downloads.pythons import pip_install
from downloads.steps import WORK, emptied, remove_matching, run, step
from website.tools import PYTHON_VERSION, WHEEL_PLATFORM, node_modules, programs, run_tool, toolchain

_LIBRARIES = (
    *("filelock", "imgui-bundle", "librt", "msgpack", "msgspec", "mypy-extensions", "platformdirs", "pyglm"),
    "tomlkit",
)
_NUMPY = "numpy==2.6.0rc1"  # The first with a wheel for Pyodide, so it is not the one in constraints.txt.
_UNUSED_LIBRARY_FILES = (
    *("bin", "*.dist-info", "*-stubs", "glm", "**/*.pyi", "**/*.a", "**/*.h", "**/*.c", "**/*.p[xy][dx]"),
    *("numpy/**/tests", "numpy/**/*_tests.*", "numpy/_core/_simd.*", "numpy/f2py", "numpy/testing"),
    *("numpy/polynomial", "numpy/random/_examples", "numpy/linalg/lapack_lite.*"),
    *("imgui_bundle/assets", "imgui_bundle/python_backends", "imgui_bundle/imgui_terminal"),
    *("numpy/lib/recfunctions.py", "numpy/ma/mrecords.py", "msgpack/fallback.py", "filelock/_sqlite"),
    *("filelock/_async_lock", "filelock/_filesystem/_windows", "filelock/_soft/_lease.py"),
    *("filelock/_soft/_read_write", "filelock/_soft/_strict"),
)
_UNUSED_GAME_FILES = (
    *("overtick_client/platform/desktop", "overtick_client/swarm", "overtick_assets/cache/sky"),
    *(
        "overtick_server/gateway",
        "overtick_server/io",
        "overtick_server/maptool",
        "overtick_server/server_list",
    ),
)
_UNUSED_STANDARD_FILES = (
    *("_pydatetime.py", "_pyio.py", "_pyrepl", "bdb.py", "doctest.py", "ftplib.py", "http", "imaplib.py"),
    *("mailbox.py", "multiprocessing", "optparse.py", "pdb.py", "pickletools.py", "plistlib.py", "pydoc*"),
    *("smtplib.py", "unittest", "wsgiref", "xml", "xmlrpc", "encodings/cp[!4]*", "encodings/[km]*"),
    *("encodings/iso*", "argparse.py", "asyncio/proactor*", "asyncio/windows*", "concurrent/interpreters"),
    *("concurrent/futures/process.py", "configparser.py", "email/_header_value*", "email/headerregistry.py"),
    *("html", "logging/[ch]*", "modulefinder.py", "poplib.py", "profile.py", "pstats.py", "socketserver.py"),
    *("statistics.py", "symtable.py", "tarfile.py", "trace.py", "urllib/r*", "wave.py"),
)
_SHRINK_PICTURES = """
import sys, PIL.Image
for path in sys.argv[1:]:
    PIL.Image.open(path).resize((1280, 720)).save(path, quality=55, optimize=True)
"""


def wheels() -> Path:
    """Returns the libraries as they come, with their licences."""

    def make(folder: Path) -> None:
        python = programs() / "python"
        options = (f"--platform={WHEEL_PLATFORM}", "--only-binary=:all:", "--no-deps", f"--target={folder}")
        pip_install(python, *options, *_LIBRARIES)
        run_tool(python, "-m", "pip", "install", "--no-compile", *options, _NUMPY)

    return step("web-wheels", [project.CONSTRAINTS, *_LIBRARIES, _NUMPY, PYTHON_VERSION], make)


def libraries() -> Path:
    def make(folder: Path) -> None:
        shutil.copytree(wheels(), folder, dirs_exist_ok=True)
        remove_matching(folder, _UNUSED_LIBRARY_FILES)
        _keep_only_bytecode(folder)

    return step("web-libraries", [project.CONSTRAINTS, Path(__file__)], make)


def standard_library() -> Path:
    """Pyodide's comes as source, which a browser would take seconds to compile at each visit."""
    source = node_modules() / "pyodide/python_stdlib.zip"

    def make(folder: Path) -> None:
        with ZipFile(source) as archive:
            archive.extractall(folder)
        remove_matching(folder, _UNUSED_STANDARD_FILES)
        _keep_only_bytecode(folder)

    return step("web-stdlib", [source, Path(__file__)], make)


def game() -> Path:
    """The source stays, for tracebacks, and because it names the entries of the renderer's cache."""
    layers, cache = (interpreted_game(), compiled_modules(toolchain())), premade_cache()
    folder = emptied(WORK / "web-game")
    for layer in layers:
        shutil.copytree(layer, folder, dirs_exist_ok=True)
    shutil.copytree(cache, folder / "overtick_assets/cache")
    remove_matching(folder, _UNUSED_GAME_FILES)
    _compile(folder)
    for extension in folder.rglob("*.so"):
        remove_matching(extension.parent, [f"__pycache__/{extension.name.split('.')[0]}.*"])
    python, environment = python_with_libraries()
    run(python, "-c", _SHRINK_PICTURES, *folder.glob("overtick_assets/pictures/*"), env=environment)
    return folder


def _keep_only_bytecode(folder: Path) -> None:
    _compile(folder, "-b", "-o2")
    remove_matching(folder, ["**/*.py", "**/__pycache__"])


def _compile(folder: Path, *options: str) -> None:
    fixed = ("-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", folder)
    run_tool("python", "-m", "compileall", *options, *fixed, folder)
