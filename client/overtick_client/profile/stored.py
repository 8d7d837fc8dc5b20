"""A profile's stored file. It is written atomically, and never overwritten while it is damaged."""

from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
import tomlkit

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.files.stored import read_stored

T = TypeVar("T", bound=msgspec.Struct)


class StoredFile(Generic[T]):
    """A Struct and its TOML or JSON file. The caller changes `value` in place, then calls `save`."""

    def __init__(self, path: Path, kind: type[T], version: int) -> None:
        self.path = path
        self._kind = kind
        self._version = version
        self.read_error = ""  # why the file could not be read; `value` then starts from the defaults
        try:
            self.value = self._read()
        except UserError as error:
            self.value = kind()
            self.read_error = str(error)
        self.forget_changes()

    def forget_changes(self) -> None:
        """Leaves the changes made so far out of the file, as for `--set`."""
        self._saved = msgspec.to_builtins(self.value)

    def save(self) -> None:
        """Writes what has changed, or raises UserError and leaves the file as it was."""
        current = msgspec.to_builtins(self.value)
        if current == self._saved:
            return
        try:
            self._read()  # It may have been mended, or damaged, while the game ran.
            if self.path.suffix == ".toml":
                write_atomically(self.path, self._edited_toml(current))
            elif self.read_error and self.path.exists():
                raise UserError(self.read_error)
            else:
                write_atomically(self.path, msgspec.json.format(msgspec.json.encode(current)))
        except UserError as error:
            raise UserError(f"Not saved, to keep the file that is there. {error}") from error
        except OSError as error:
            raise UserError(f"Could not save {self.path}: {error.strerror}") from error
        self._saved, self.read_error = current, ""

    def _read(self) -> T:
        return read_stored(self.path, self._kind, self._version) or self._kind()

    def _edited_toml(self, current: dict[str, Any]) -> bytes:
        """Changes single values, so the player's own comments and edits stay."""
        if self.path.exists():
            document = tomlkit.parse(self.path.read_text(encoding="utf-8-sig"))
        else:
            document = tomlkit.parse(tomlkit.dumps(msgspec.to_builtins(self._kind())))
        _apply_changes(document, self._saved, current)
        return tomlkit.dumps(document).encode()


def _apply_changes(table: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    spellings = {key.lower(): key for key in table}
    for key, value in new.items():
        if value == old[key]:
            continue
        spelt = spellings.get(key, key)
        if isinstance(value, dict):
            _apply_changes(table.setdefault(spelt, {}), old[key], value)
        else:
            table[spelt] = value
