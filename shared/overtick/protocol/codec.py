"""Typed values to msgpack and back. Whatever is decoded is bounded in size, depth and range."""

from typing import Any, TypeVar

import msgpack
import msgspec

from overtick.geom.vec import Vec3
from overtick.net.wire import MalformedError
from overtick.sim.units import GRID

Decoded = TypeVar("Decoded")

COORDINATE_MAX = 1 << 20
ARRAY_LENGTH_MAX = 512


class Codec:
    """Writes each Vec3 as three integers, `steps` to the unit, so no number on the wire can be non-finite."""

    def __init__(self, steps: float) -> None:
        self._steps = steps
        self.pack = msgpack.Packer().pack

    def encode(self, value: object) -> bytes:
        return self.pack(msgspec.to_builtins(value, builtin_types=(bytes,), enc_hook=self._from_vector))

    def decode(self, data: bytes, shape: type[Decoded]) -> Decoded:
        """Raises MalformedError. The shape fixes the depth: nothing nested deeper converts."""
        try:
            plain = msgpack.unpackb(data, max_array_len=ARRAY_LENGTH_MAX, max_map_len=32, max_ext_len=0)
            return msgspec.convert(plain, shape, builtin_types=(bytes,), dec_hook=self._to_vector)
        except (ValueError, TypeError, OverflowError, msgspec.ValidationError) as error:
            raise MalformedError(f"a malformed {shape.__name__}") from error

    def _from_vector(self, vector: Vec3) -> tuple[int, int, int]:
        return round(vector.x * self._steps), round(vector.y * self._steps), round(vector.z * self._steps)

    def _to_vector(self, _: type, value: Any) -> Vec3:
        x, y, z = value
        steps = self._steps
        if not type(x) is type(y) is type(z) is int or max(abs(x), abs(y), abs(z)) > COORDINATE_MAX * steps:
            raise ValueError("not a vector")
        return Vec3(x / steps, y / steps, z / steps)


EXACT = Codec(GRID)
COARSE = Codec(8.0)  # For events, which are only shown.
