"""A plug-in's data: values by player key, in an SQLite file that is written beside the tick."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any

from overtick.errors import UserError

VERSION = 1
VALUE_BYTES_MAX = 16_384

Rows = dict[tuple[str, str], str | None]  # By key and name. None is a deleted value.


class Storage:
    """Values are anything that JSON can hold. Reading and setting never wait for the disk."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._unsaved: Rows = {}

    def get(self, key: str, name: str, default: Any = None) -> Any:
        text = self._rows.get((key, name))
        return default if text is None else json.loads(text)

    def set(self, key: str, name: str, value: object) -> None:
        """None deletes the value. Nothing is kept for an empty key, which is a bot's."""
        text = None if value is None else json.dumps(value)
        if len(text or "") > VALUE_BYTES_MAX:
            raise ValueError(f"a stored value may have {VALUE_BYTES_MAX} bytes of JSON")
        (key + name).encode()  # What SQLite could not store must fail here.
        if key:
            self._rows[key, name] = self._unsaved[key, name] = text

    def all(self, name: str) -> dict[str, Any]:
        """The values of this name, by key."""
        return {key: json.loads(text) for (key, each), text in self._rows.items() if each == name and text}


class StorageFile:
    """Raises UserError if the file is damaged or newer. There is no file until something is set."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.storage = Storage(self._transact({}, reads=True) if path.exists() else {})

    def unsaved(self) -> Rows:
        return dict(self.storage._unsaved)

    def write(self, changes: Rows) -> Rows:
        """It is slow, and touches only the file. Give what it returns to `note_saved`."""
        self._transact(changes, reads=False)
        return changes

    def note_saved(self, changes: Rows) -> str:
        unsaved = self.storage._unsaved
        self.storage._unsaved = dict(row for row in unsaved.items() if row not in changes.items())
        return ""

    def _transact(self, changes: Rows, reads: bool) -> Rows:
        import sqlite3  # A browser has none, and its local matches store nothing.

        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=1)) as database, database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > VERSION:
                    raise UserError(f"{self._path} is from a newer Overtick.")
                if version == 0:
                    database.execute(
                        "CREATE TABLE IF NOT EXISTS data (key, name, value, PRIMARY KEY (key, name))"
                    )
                    database.execute(f"PRAGMA user_version = {VERSION}")
                if reads:
                    return {(key, name): text for key, name, text in database.execute("SELECT * FROM data")}
                database.executemany(
                    "REPLACE INTO data VALUES (?, ?, ?)", [(*at, text) for at, text in changes.items()]
                )
                database.execute("DELETE FROM data WHERE value IS NULL")
        except (OSError, sqlite3.Error) as error:
            raise UserError(f"Cannot use {self._path}: {error}") from error
        return {}
