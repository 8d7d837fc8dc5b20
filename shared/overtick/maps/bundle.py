"""A bundle: a map with the shaders and pictures that it uses, as the one file that is hashed and sent."""

from typing import Annotated, Final

from msgspec import DecodeError, Meta, Struct, msgpack

from overtick.maps.diagnostics import MapDiagnostics
from overtick.maps.limits import PICTURES_MAX, SHADERS_MAX
from overtick.maps.shaders import Shader

MAGIC: Final = b"\x00OTMAP"
VERSION: Final = 1


class Bundle(Struct, frozen=True):
    """`map` is the text of a .map, or a .bsp. A picture is a PNG, JPEG or TGA file, as it was found."""

    map: bytes
    shaders: Annotated[dict[str, Shader], Meta(max_length=SHADERS_MAX)] = {}
    pictures: Annotated[dict[str, bytes], Meta(max_length=PICTURES_MAX)] = {}

    def shader_of(self, texture: str) -> Shader:
        """A texture that has no script is a plain, lit picture of its own name."""
        return self.shaders.get(texture) or Shader(picture=texture)


def encode_bundle(bundle: Bundle) -> bytes:
    return MAGIC + bytes([VERSION]) + msgpack.encode(bundle)


def decode_bundle(source: bytes, report: MapDiagnostics) -> Bundle:
    if source[len(MAGIC) : len(MAGIC) + 1] != bytes([VERSION]):
        raise report.error("it was bundled by a newer Overtick; update to play it")
    try:
        return msgpack.decode(memoryview(source)[len(MAGIC) + 1 :], type=Bundle)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise report.error(f"its bundle is damaged: {error}") from None
