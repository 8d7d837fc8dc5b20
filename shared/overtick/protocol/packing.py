"""MessagePack, written straight into a buffer. Snapshots use it, as they are too many to build as lists."""

from typing import Final

from librt.strings import BytesWriter, write_i8, write_i16_be, write_i32_be, write_i64_be, write_u16_be
from mypy_extensions import i8, i16, i32, i64, u8, u16

NIL: Final = 0xC0
FALSE: Final = 0xC2
TRUE: Final = 0xC3


def pack_int(out: BytesWriter, value: i64) -> None:
    if -32 <= value < 128:
        write_i8(out, i8(value))
    elif -32768 <= value < 32768:
        out.append(0xD1)
        write_i16_be(out, i16(value))
    elif -2147483648 <= value < 2147483648:
        out.append(0xD2)
        write_i32_be(out, i32(value))
    else:
        out.append(0xD3)
        write_i64_be(out, value)


def pack_array_header(out: BytesWriter, count: i64) -> None:
    if count < 16:
        out.append(u8(0x90 | count))
    else:
        out.append(0xDC)
        write_u16_be(out, u16(count))


def pack_bytes(out: BytesWriter, data: bytes) -> None:
    size: i64 = len(data)
    if size < 256:
        out.append(0xC4)
        out.append(u8(size))
    else:
        out.append(0xC5)
        write_u16_be(out, u16(size))
    out.write(data)


def pack_bytes_array(out: BytesWriter, parts: list[bytes]) -> None:
    pack_array_header(out, len(parts))
    for part in parts:
        pack_bytes(out, part)
