"""The download for Windows, cross-compiled with MinGW-w64."""

import zipfile
from pathlib import Path

import project
from downloads.extensions import Toolchain
from downloads.libraries import python_with_libraries
from downloads.pythons import TAG
from downloads.steps import HERE, WORK, copy_matching, emptied, run
from downloads.system import System

COMPILER = "x86_64-w64-mingw32-gcc"
_RESOURCE_COMPILER = "x86_64-w64-mingw32-windres"
_GAME = "overtick"
_RUNTIME_FILES = (
    "python*.exe",
    "python3*.dll",
    "DLLs",
    "Lib",
    "msvcp140*.dll",
    "ucrtbase.dll",
    "vcruntime140*.dll",
    "zlib.dll",
    *(f"Library/bin/{name}*.dll" for name in ("ffi", "libbz2", "libcrypto", "libexpat", "liblzma", "libssl")),
)


def _toolchain(python: Path) -> Toolchain:
    compile_flags = ("-DMS_WIN64", f"-I{python}/include")
    link_flags = ("-static-libgcc", f"{python}/python{TAG}.dll")
    return Toolchain("win32", f".cp{TAG}-win_amd64.pyd", COMPILER, compile_flags, link_flags)


def _copy_python(python: Path, runtime: Path) -> None:
    copy_matching(python, _RUNTIME_FILES, runtime)


def _add_launchers(folder: Path) -> None:
    work = emptied(WORK / "resources")
    convert = "import sys; from PIL import Image; Image.open(sys.argv[1]).save(sys.argv[2])"
    python, environment = python_with_libraries()
    run(python, "-c", convert, project.ROOT / "assets/icon.png", work / "icon.ico", env=environment)
    resources = HERE / "launchers/windows.rc"
    run(_RESOURCE_COMPILER, "-I", work, "-I", resources.parent, resources, work / "resources.o")
    for command, entry_point in project.COMMANDS.items():
        name, kind = ("Overtick", ["-mwindows", "-DWINDOWED"]) if command == _GAME else (command, [])
        options = ["-O2", "-s", "-Wall", "-municode", *kind]
        defines = f'-DCOMMAND=L"{command}"', f'-DENTRY_POINT=L"{entry_point}"'
        sources = HERE / "launchers/windows.c", work / "resources.o"
        run(COMPILER, *options, *defines, "-o", folder / f"{name}.exe", *sources, "-lshlwapi")


def _pack(folder: Path, archive: Path) -> None:
    """Windows unpacks an archive into a folder of its name, so the files lie at the top."""
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for path in sorted(folder.rglob("*")):
            packed.write(path, path.relative_to(folder))


WINDOWS = System(
    name="windows",
    archive="overtick-windows-x86_64.zip",
    programs={COMPILER: "gcc-mingw-w64-x86-64-win32", _RESOURCE_COMPILER: "binutils-mingw-w64-x86-64"},
    conda_platform="win-64",
    conda_packages=("ucrt",),
    conda_licences=(
        *("python", "bzip2", "libexpat", "libffi", "liblzma", "libzlib", "openssl"),
        *("ucrt", "vc14_runtime"),
    ),
    compiler_licences=("/usr/share/doc/mingw-w64-common/copyright",),
    wheel_platforms=("win_amd64",),
    standard_library="Lib",
    toolchain=_toolchain,
    copy_python=_copy_python,
    add_launchers=_add_launchers,
    pack=_pack,
)
