"""The download for Linux."""

import tarfile
from pathlib import Path

import project
from downloads.extensions import Toolchain
from downloads.pythons import TAG, VERSION
from downloads.steps import HERE, copy_matching, run
from downloads.system import System

_STANDARD_LIBRARY = f"lib/python{VERSION}"
_SHARED_LIBRARIES = (
    "libbz2.so.1.0",
    "libcrypto.so.3",
    "libexpat.so.1",
    "libffi.so.8",
    "liblzma.so.5",
    "libssl.so.3",
    "libz.so.1",
)
# These wheels keep their debug symbols. Those that bundle libraries were patched, and strip could break them.
_UNSTRIPPED = ("aiohttp", "cryptography", "moderngl", "msgpack", "multidict", "pyglm")
_GLIBC_MINOR = 34  # The launchers need this much, so the wheels may too.


def _toolchain(python: Path) -> Toolchain:
    flags = ("-fPIC", f"-I{python}/include/python{VERSION}")
    return Toolchain("linux", f".cpython-{TAG}-x86_64-linux-gnu.so", "gcc", flags, ())


def _copy_python(python: Path, runtime: Path) -> None:
    copy_matching(python, ["bin/python3"], runtime / "bin")
    copy_matching(python / "lib", [f"python{VERSION}", *_SHARED_LIBRARIES], runtime / "lib")
    copy_matching(python, ["ssl/cacert.pem"], runtime)
    run("strip", runtime / "bin/python3", *(runtime / _STANDARD_LIBRARY / "lib-dynload").iterdir())


def _add_launchers(folder: Path) -> None:
    for command, entry_point in project.COMMANDS.items():
        defines = f'-DCOMMAND="{command}"', f'-DENTRY_POINT="{entry_point}"'
        run("gcc", "-O2", "-s", "-Wall", *defines, "-o", folder / command, HERE / "launchers/linux.c")
    copy_matching(project.ROOT, ["assets/icon.png"], folder)


def _pack(folder: Path, archive: Path) -> None:
    def disown(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        entry.mode = 0o755 if entry.mode & 0o100 else 0o644
        return entry

    site_packages = folder / "runtime" / _STANDARD_LIBRARY / "site-packages"
    run("strip", *(path for name in _UNSTRIPPED for path in (site_packages / name).rglob("*.so")))
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(folder, "overtick", filter=disown)


LINUX = System(
    name="linux",
    archive="overtick-linux-x86_64.tar.gz",
    programs={"gcc": "gcc", "strip": "binutils"},
    conda_platform="linux-64",
    conda_packages=(),
    conda_licences=(
        "python",
        "bzip2",
        "ca-certificates",
        "libexpat",
        "libffi",
        "liblzma",
        "libzlib",
        "openssl",
    ),
    compiler_licences=(),
    wheel_platforms=(
        "manylinux2014_x86_64",
        *(f"manylinux_2_{minor}_x86_64" for minor in range(_GLIBC_MINOR, 16, -1)),
    ),
    standard_library=_STANDARD_LIBRARY,
    toolchain=_toolchain,
    copy_python=_copy_python,
    add_launchers=_add_launchers,
    pack=_pack,
)
