"""Settings, saves and keys: files in memory, with a copy in the browser's localStorage."""

from pathlib import Path

from msgspec import json

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.files.home import config_dir, data_dir
from overtick_client.platform.web.page import Page


class Storage:
    """Making one restores the files. Only changed ones are stored, so tabs do not undo each other."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._home = config_dir().parent
        self._stored = json.decode(page.stored(), type=dict[str, str])
        for name, text in self._stored.items():
            write_atomically(self._home / name, text.encode())

    def flush(self) -> None:
        for path in self._files():
            name, text = path.relative_to(self._home).as_posix(), path.read_text(encoding="utf-8")
            if text != self._stored.get(name):
                if failure := self._page.store(name, text):
                    raise UserError(f"This browser does not keep your settings and progress: {failure}")
                self._stored[name] = text

    def _files(self) -> list[Path]:
        paths = (path for folder in (config_dir(), data_dir()) for path in folder.rglob("*"))
        return [path for path in paths if path.suffix in (".toml", ".json")]
