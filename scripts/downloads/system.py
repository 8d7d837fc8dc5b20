"""What differs between the systems that get a download."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from downloads.extensions import Toolchain


@dataclass(frozen=True)
class System:
    name: str
    archive: str
    programs: dict[str, str]  # What the build runs, and the name of what to install for each.
    conda_platform: str
    conda_packages: tuple[str, ...]
    conda_licences: tuple[str, ...]  # The packages that `copy_python` takes files from.
    compiler_licences: tuple[str, ...]  # The files that cover what the compiler links in.
    wheel_platforms: tuple[str, ...]
    standard_library: str  # Its place in the runtime folder.
    toolchain: Callable[[Path], Toolchain]  # Takes the whole Python.
    copy_python: Callable[[Path, Path], None]  # From the whole Python to the runtime folder.
    add_launchers: Callable[[Path], None]
    pack: Callable[[Path, Path], None]  # From the download's folder to the archive.
