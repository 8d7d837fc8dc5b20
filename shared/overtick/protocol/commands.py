"""Input command encoding, with run-length compression. Decoding clamps every field to a legal value."""

from typing import Final

from librt.strings import (
    BytesWriter,
    read_i8,
    read_i16_be,
    read_i32_be,
    read_u16_be,
    write_i8,
    write_i16_be,
    write_i32_be,
    write_u16_be,
)

from overtick.geom.angles import PITCH_MAX
from overtick.net.wire import MalformedError
from overtick.sim.command import FULL, Aim, Command
from overtick.sim.units import SUBTICKS_PER_TICK, from_grid, to_grid

COMMANDS_MAX: Final = 32
LAG_MAX: Final = 0xFFFF
_COMMAND_BYTES: Final = 7
_AIM_BYTES: Final = 19
_BUTTON_BITS: Final = 7
_HAS_AIM: Final = 8
_EXACT_MAX: Final = 0x7FFFFFFF


def encode_command(command: Command) -> bytes:
    out, aim = BytesWriter(), command.aim
    out.append(command.buttons | (0 if aim is None else _HAS_AIM) | command.select << 4)
    write_i8(out, command.forward)
    write_i8(out, command.side)
    write_u16_be(out, command.yaw)
    write_i16_be(out, command.pitch)
    if aim is not None:
        write_u16_be(out, aim.yaw)
        write_i16_be(out, aim.pitch)
        out.append(aim.subtick)
        write_u16_be(out, aim.lag)
        for coordinate in aim.eye.xyz():
            write_i32_be(out, max(-_EXACT_MAX, min(_EXACT_MAX, to_grid(coordinate))))
    return out.getvalue()


def join_commands(encoded: list[bytes]) -> bytes:
    """Joins encoded commands newest first, so that the server can stop at the first one it already has."""
    runs: list[bytes] = []
    end = len(encoded)
    while end > 0:
        start = end - 1
        while start > 0 and encoded[start - 1] == encoded[start]:
            start -= 1
        runs.append(_COUNTS[end - start])
        runs.append(encoded[start])
        end = start
    return b"".join(runs)


def split_commands(data: bytes, wanted: int) -> list[Command]:
    """Decodes up to `wanted` of the newest commands, newest first."""
    commands: list[Command] = []
    wanted = min(wanted, COMMANDS_MAX)
    at = 0
    while at < len(data) and len(commands) < wanted:
        has_aim = at + 1 < len(data) and bool(data[at + 1] & _HAS_AIM)
        end = at + 1 + _COMMAND_BYTES + (_AIM_BYTES if has_aim else 0)
        if end > len(data) or data[at] == 0:
            raise MalformedError("a malformed command")
        flags, forward, side = data[at + 1], _read_axis(data, at + 2), _read_axis(data, at + 3)
        yaw, pitch = int(read_u16_be(data, at + 4)), _read_pitch(data, at + 6)
        aim = _read_aim(data, end - _AIM_BYTES) if has_aim else None
        command = Command(forward, side, flags & _BUTTON_BITS, yaw, pitch, flags >> 4, aim)
        for _ in range(min(data[at], wanted - len(commands))):
            commands.append(command)
        at = end
    return commands


def _read_aim(data: bytes, at: int) -> Aim:
    yaw, pitch = int(read_u16_be(data, at)), _read_pitch(data, at + 2)
    subtick, lag = min(data[at + 4], SUBTICKS_PER_TICK - 1), int(read_u16_be(data, at + 5))
    x, y, z = read_i32_be(data, at + 7), read_i32_be(data, at + 11), read_i32_be(data, at + 15)
    return Aim(yaw, pitch, subtick, lag, from_grid(int(x), int(y), int(z)))


def _read_axis(data: bytes, at: int) -> int:
    return max(int(read_i8(data, at)), -FULL)


def _read_pitch(data: bytes, at: int) -> int:
    return max(-PITCH_MAX, min(PITCH_MAX, int(read_i16_be(data, at))))


_COUNTS: Final = [bytes([count]) for count in range(COMMANDS_MAX + 1)]
