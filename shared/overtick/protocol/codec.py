"""MessagePack serialisation of typed values. Everything decoded is bounded in size, depth and range."""

from collections.abc import Callable
from typing import Any, Final, TypeVar, cast

import msgpack
import msgspec
from msgspec.structs import astuple

from overtick.geom.vec import Vec3
from overtick.net.wire import MalformedError
from overtick.sim.units import GRID

Decoded = TypeVar("Decoded")

COORDINATE_MAX: Final = 1048576.0
_encode: Final = msgspec.msgpack.Encoder().encode


class Codec:
    """Writes each Vec3 as three integers, `steps` to the unit, so no number on the wire can be non-finite."""

    def __init__(self, steps: float) -> None:
        self._steps = steps
        self._decoders: dict[type, Callable[[bytes], Any]] = {}
        # A file name that is not UTF-8 holds lone surrogates, and they must not make encoding fail.
        self._pack = msgpack.Packer(unicode_errors="replace").pack

    def encode(self, value: object) -> bytes:
        return self._pack(msgspec.to_builtins(value, builtin_types=(bytes,), enc_hook=self._from_vector))

    def decode(self, data: bytes, expected: type[Decoded]) -> Decoded:
        """Decodes data as the expected type, or raises MalformedError.

        The type fixes how deep the data may nest, and no length in it may exceed the bytes received.
        """
        decoder = self._decoders.get(expected)
        if decoder is None:
            typed = msgspec.msgpack.Decoder(expected, dec_hook=self._to_vector)
            decoder = self._decoders[expected] = typed.decode
        try:
            return cast(Decoded, decoder(data))
        except (ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError) as error:
            raise MalformedError(f"a malformed {expected.__name__}") from error

    def _from_vector(self, vector: Vec3) -> tuple[int, int, int]:
        return round(vector.x * self._steps), round(vector.y * self._steps), round(vector.z * self._steps)

    def _to_vector(self, _: type, value: Any) -> Vec3:
        x, y, z = value
        return Vec3(self._to_coordinate(x), self._to_coordinate(y), self._to_coordinate(z))

    def _to_coordinate(self, steps: object) -> float:
        if not isinstance(steps, int) or abs(coordinate := float(steps) / self._steps) > COORDINATE_MAX:
            raise ValueError("not a coordinate")
        return coordinate


def encode_payload(payload: msgspec.Struct) -> bytes:
    """Writes a Snapshot or Inputs in the order of its fields, without the empty optional ones at the end.

    A payload holds no text or vectors, so it needs no `Codec`.
    """
    values = astuple(payload)
    count, required = len(values), len(values) - len(payload.__struct_defaults__)
    while count > required and not values[count - 1]:
        count -= 1
    return _encode(values[:count])


EXACT: Final = Codec(GRID)
COARSE: Final = Codec(8.0)  # For events, which are only displayed and need less precision.
