"""Finds the shaders and pictures that a map uses: in its own pack, in folders near it, and in other packs."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from overtick.errors import UserError
from overtick.files.packs import Pack
from overtick.maps.bundle import Bundle
from overtick.maps.limits import FILE_BYTES_MAX, PICTURE_BYTES_MAX, PICTURES_MAX
from overtick.maps.shaders import Shader, shaders_in
from overtick.maps.textures import is_foreign

log = logging.getLogger(__name__)

NEIGHBOURS_MAX = 128
SCRIPT_BYTES_MAX = 8 << 20  # Of all scripts together.
_ROOM_FOR_SHADERS = 2 << 20
_ENDINGS = (".tga", ".jpg", ".png", ".jpeg")


class _Folder:
    """Reads like a `Pack`. Each part of a name is matched against a listing, so `..` leads nowhere."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._listings: dict[Path, dict[str, Path]] = {}

    def children(self, folder: Path | None) -> dict[str, Path]:
        if folder is not None and folder not in self._listings:
            self._listings[folder] = {}
            with suppress(OSError):
                self._listings[folder] = {child.name.lower(): child for child in sorted(folder.iterdir())}
        return self._listings[folder] if folder else {}

    def find(self, name: str) -> Path | None:
        found: Path | None = self._path
        for part in name.split("/"):
            children = self.children(found)
            # Windows allows no `*` in a file's name, so Quake's tools write `#`.
            found = children.get(part) or children.get(part.replace("*", "#"))
        return found

    def has(self, name: str) -> bool:
        return self.find(name) is not None

    def scripts(self) -> list[str]:
        return [f"scripts/{name}" for name in self.children(self.find("scripts")) if name.endswith(".shader")]

    def read(self, name: str, bytes_max: int) -> bytes:
        path = self.find(name)
        try:
            if path is None or not path.is_file() or path.stat().st_size > bytes_max:
                raise UserError(f"{path} is not a file within the limit of {bytes_max >> 20} MiB")
            return path.read_bytes()
        except OSError as error:
            raise UserError(f"cannot read {path}: {error.strerror}") from None


class MapAssets(ExitStack):
    """For the map in this file. Use it in a `with` block, which closes the packs that it has opened."""

    def __init__(self, file: Path, own_pack: Pack | None) -> None:
        super().__init__()
        self._file, self._own_pack = file.absolute(), own_pack
        self._beside = _Folder(self._file.parent)

    def gather(self, content: bytes, textures: list[str]) -> Bundle:
        bundle = Bundle(content, self._shaders({name for name in textures if is_foreign(name)}), {})
        used = [bundle.shader_of(texture) for texture in textures]
        drawn = [each for each in used if not {"sky", "nodraw"} & set(each.parameters)]
        names = [*(each.picture for each in drawn), *(each.glow for each in drawn)]
        room = FILE_BYTES_MAX - len(content) - _ROOM_FOR_SHADERS
        for name in filter(None, dict.fromkeys(names)):
            if (picture := self._picture(name)) is None:
                continue
            room -= len(picture)
            if room < 0 or len(bundle.pictures) == PICTURES_MAX:
                log.warning("%s has too many pictures; %d are used", self._file.name, len(bundle.pictures))
                break
            bundle.pictures[name] = picture
        return bundle

    @cached_property
    def _places(self) -> list[Pack | _Folder]:
        """Where to look, best first. As in Quake 3, a pack that is later in the alphabet wins."""
        folder = self._file.parent
        folders = [self._beside, *map(_Folder, self._file.parents[1:3])]
        with_packs = [folder, folder.parent] if folder.name.lower() == "maps" else [folder]
        listed = [path for each in with_packs for path in reversed(self._beside.children(each).values())]
        others = [path for path in listed if path.suffix.lower() == ".pk3" and path != self._file]
        places: list[Pack | _Folder] = [self._own_pack, *folders] if self._own_pack else [*folders]
        for path in others[:NEIGHBOURS_MAX]:
            with suppress(UserError):  # Another pack's fault is reported when that one is played.
                places.append(pack := Pack(path))
                self.callback(pack.close)
        return places

    def _shaders(self, wanted: set[str]) -> dict[str, Shader]:
        found: dict[str, Shader] = {}
        for script in self._scripts() if wanted else ():
            for name, shader in shaders_in(script, wanted):
                found.setdefault(name, shader)
        return found

    def _scripts(self) -> Iterator[str]:
        """A script hides those of its name in later places."""
        room, seen = SCRIPT_BYTES_MAX, set()
        for place in self._places:
            for name in place.scripts():
                if name not in seen and (content := _read(place, name, SCRIPT_BYTES_MAX)):
                    seen.add(name)
                    room -= len(content)
                    if room < 0:
                        log.warning("only %d MiB of shader scripts are read", SCRIPT_BYTES_MAX >> 20)
                        return
                    yield content.decode("utf-8-sig", errors="replace")

    def _picture(self, name: str) -> bytes | None:
        if self._beside.has(f"{name}.png"):
            return _read(self._beside, f"{name}.png", PICTURE_BYTES_MAX)
        # The map may be a stranger's and its pictures are sent on, so it can name only the game's folders.
        stem = name if name.startswith(("models/", "gfx/", "env/")) else f"textures/{name}"
        return self.picture_at(stem) if is_foreign(name) else None

    def picture_at(self, stem: str) -> bytes | None:
        """The first picture file with this path, in lower case and without its ending."""
        for place in self._places:
            for ending in _ENDINGS:
                if place.has(stem + ending):
                    return _read(place, stem + ending, PICTURE_BYTES_MAX)
        return None


def _read(place: Pack | _Folder, name: str, bytes_max: int) -> bytes | None:
    try:
        return place.read(name, bytes_max)
    except UserError as error:
        log.warning("%s", error)
        return None
