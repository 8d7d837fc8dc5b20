"""Typed values to msgpack and back. Whatever is decoded is bounded in size, depth and range."""

from collections.abc import Callable
from typing import Any, Final, TypeVar, cast

import msgpack
import msgspec

from overtick.geom.vec import Vec3
from overtick.net.wire import MalformedError
from overtick.sim.units import GRID

Decoded = TypeVar("Decoded")

COORDINATE_MAX: Final = 1048576.0


class Codec:
    """Writes each Vec3 as three integers, `steps` to the unit, so no number on the wire can be non-finite."""

    def __init__(self, steps: float) -> None:
        self._steps = steps
        self._decoders: dict[type, Callable[[bytes], Any]] = {}
        # A file name that is not UTF-8 holds lone surrogates, which no message may raise on.
        self.pack = msgpack.Packer(unicode_errors="replace").pack

    def encode(self, value: object) -> bytes:
        return self.pack(msgspec.to_builtins(value, builtin_types=(bytes,), enc_hook=self._from_vector))

    def decode(self, data: bytes, shape: type[Decoded]) -> Decoded:
        """Raises MalformedError. The shape fixes the depth, and no length may exceed the bytes that came."""
        decoder = self._decoders.get(shape)
        if decoder is None:
            decoder = self._decoders[shape] = msgspec.msgpack.Decoder(shape, dec_hook=self._to_vector).decode
        try:
            return cast(Decoded, decoder(data))
        except (ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError) as error:
            raise MalformedError(f"a malformed {shape.__name__}") from error

    def _from_vector(self, vector: Vec3) -> tuple[int, int, int]:
        return round(vector.x * self._steps), round(vector.y * self._steps), round(vector.z * self._steps)

    def _to_vector(self, _: type, value: Any) -> Vec3:
        x, y, z = value
        return Vec3(self._to_coordinate(x), self._to_coordinate(y), self._to_coordinate(z))

    def _to_coordinate(self, steps: object) -> float:
        if not isinstance(steps, int) or abs(coordinate := float(steps) / self._steps) > COORDINATE_MAX:
            raise ValueError("not a coordinate")
        return coordinate


EXACT: Final = Codec(GRID)
COARSE: Final = Codec(8.0)  # For events, which are only shown.
