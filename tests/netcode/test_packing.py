import msgpack
import pytest
from librt.strings import BytesWriter

from overtick.protocol.packing import pack_bytes_array, pack_int

EDGES = [0, 31, 127, 32767, 2**31 - 1, 2**60]


@pytest.mark.parametrize(
    "value", [sign * (edge + step) for edge in EDGES for step in (0, 1, 2) for sign in (1, -1)]
)
def test_an_integer_reads_back_with_another_library(value):
    pack_int(out := BytesWriter(), value)
    assert msgpack.unpackb(out.getvalue()) == value


@pytest.mark.parametrize("sizes", [[], [0, 255, 256], [3] * 15, [3] * 16])
def test_an_array_of_bins_is_what_another_library_writes(sizes):
    parts = [bytes(size) for size in sizes]
    pack_bytes_array(out := BytesWriter(), parts)
    assert out.getvalue() == msgpack.packb(parts)
