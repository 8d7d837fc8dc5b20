"""Disk cache for arrays that are slow to make: faces, baked light, meshes and skies.

An entry's name includes a hash of the code that made it, so an entry never goes stale.
"""

import logging
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

import overtick
import overtick_assets
import overtick_client
from overtick.files.atomic import write_atomically
from overtick.files.home import cache_dir

log = logging.getLogger(__name__)

ENTRIES_MAX = 32  # Per kind. A mapper adds one with each save, so the oldest are deleted.
PREMADE_FOLDER = overtick_assets.ROOT / "cache"  # Only a download has it, with the shipped maps' entries.
_FACES = ("geom/*.py", "maps/*.py", "materials/*.py", "render/faces.py", "render/bsp_mesh.py")
_MAKERS = {
    "models": ("view/transform.py", "view/models/*.py"),
    "faces": _FACES,
    "light": (*_FACES, "render/theme.py", "render/bake/*.py"),
    "sky": ("render/theme.py", "render/sky.py", "shaders/sky_paint.frag", "shaders/common.glsl"),
}

Arrays = dict[str, NDArray[Any]]


class Entry:
    def __init__(self, kind: str, name: str) -> None:
        self._path = cache_dir() / kind / f"{name}.{_code_digest(kind)}.npz"
        self.premade = PREMADE_FOLDER / kind / self._path.name

    def read(self) -> Arrays | None:
        """Returns None if the entry is absent or damaged."""
        path = self.premade if self.premade.exists() else self._path
        try:
            with np.load(BytesIO(path.read_bytes())) as arrays:
                # A browser's NumPy has 32-bit indices, and its entries were made on a 64-bit machine.
                return {name: a.astype(np.intp) if a.dtype == np.int64 else a for name, a in arrays.items()}
        except (OSError, ValueError, EOFError, BadZipFile):
            return None

    def write(self, arrays: Arrays) -> None:
        """A failure to write is only logged: the game works without the cache."""
        content = BytesIO()
        np.savez(content, allow_pickle=False, **arrays)
        try:
            write_atomically(self._path, content.getvalue())
            entries = sorted(self._path.parent.glob("*.npz"), key=lambda path: path.stat().st_mtime)
            for old in entries[:-ENTRIES_MAX]:
                old.unlink()
        except OSError as error:
            log.warning("cannot write to the cache %s: %s", self._path.parent, error.strerror)

    def get(self, make: Callable[[], Arrays]) -> Arrays:
        arrays = self.read()
        if arrays is None:
            self.write(arrays := make())
        return arrays


@cache
def _code_digest(kind: str) -> str:
    packages = [Path(package.__path__[0]) for package in (overtick, overtick_client, overtick_assets)]
    files = [file for package in packages for glob in _MAKERS[kind] for file in sorted(package.glob(glob))]
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
