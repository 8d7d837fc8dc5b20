"""Small versioned JSON files that the program keeps for itself."""

from pathlib import Path
from typing import TypeVar

import msgspec

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.files.typed import FILE_BYTES_MAX, read_typed

Stored = TypeVar("Stored", bound=msgspec.Struct)


def read_stored(path: Path, kind: type[Stored], version: int) -> Stored | None:
    """Reads a stored file, or returns None if it does not exist. Raises UserError if it is unreadable."""
    try:
        return read_typed(path, kind, version) if path.exists() else None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error


def write_stored(path: Path, content: msgspec.Struct) -> None:
    """Raises UserError, and leaves the old file whole, if it cannot be written or could not be read back."""
    encoded = msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"
    if len(encoded) > FILE_BYTES_MAX:
        raise UserError(f"Cannot add to {path}: it has reached its limit of {FILE_BYTES_MAX // 1024} KiB.")
    try:
        write_atomically(path, encoded)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error
