"""Packs: .pk3 files, which are zip archives from strangers. They are only read, and only into memory."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from overtick.errors import UserError
from overtick.text import plain

ENTRIES_MAX = 50_000
_READ_BYTES_MAX = 8 << 20


class _BoundedReader(io.BufferedReader):
    """`zipfile` reads an archive's whole directory in one call, however large it claims to be."""

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > _READ_BYTES_MAX:
            raise BadZipFile(f"its directory is over the limit of {_READ_BYTES_MAX >> 20} MiB")
        return super().read(size)


class Pack:
    """`entries` holds each file by its name in lower case. Every method raises UserError for a bad pack."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explaining():
            self._file = _BoundedReader(io.FileIO(path))
            try:
                self._zip = ZipFile(self._file)
                if len(self._zip.infolist()) > ENTRIES_MAX:
                    raise BadZipFile(f"it is over the limit of {ENTRIES_MAX:,} entries")
            except BaseException:
                self.close()
                raise
        self.entries = {each.filename.lower().replace("\\", "/"): each for each in self._zip.infolist()}

    def close(self) -> None:
        self._file.close()

    def maps(self) -> dict[str, str]:
        """Each map's entry, by the map's name."""
        names = [name for name in self.entries if name.endswith(".bsp")]
        return {name.rpartition("/")[2].removesuffix(".bsp"): name for name in sorted(names)}

    def has(self, name: str) -> bool:
        return name in self.entries

    def scripts(self) -> list[str]:
        return sorted(
            name for name in self.entries if name.startswith("scripts/") and name.endswith(".shader")
        )

    def read(self, name: str, bytes_max: int) -> bytes:
        entry = self.entries[name]
        with self._explaining():
            if entry.file_size > bytes_max:
                raise BadZipFile(f"{plain(name, 80)} unpacks to over the limit of {bytes_max >> 20} MiB")
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others unpack without bound.
                raise BadZipFile(f"{plain(name, 80)} is not compressed with deflate")
            with self._zip.open(entry) as file:
                return b"".join(iter(lambda: file.read(1 << 20), b""))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
            cause = plain(str(getattr(error, "strerror", None) or error), 200) or "it is cut off"
            raise UserError(f"cannot read the pack {self.path}: {cause}") from None
