"""Input command encoding, with run-length compression. Decoding clamps every field to a legal value."""

from struct import Struct
from typing import Final

from overtick.geom.angles import PITCH_MAX
from overtick.net.wire import MalformedError
from overtick.sim.command import FULL, Aim, Command
from overtick.sim.units import SUBTICKS_PER_TICK, from_grid, to_grid

COMMANDS_MAX: Final = 32
LAG_MAX: Final = 0xFFFF
_COMMAND: Final = Struct(">BbbHh")
_AIM: Final = Struct(">HhBHiii")
_COMMAND_BYTES: Final = 7
_AIM_BYTES: Final = 19
_BUTTON_BITS: Final = 7
_HAS_AIM: Final = 8
_EXACT_MAX: Final = 0x7FFFFFFF


def encode_command(command: Command) -> bytes:
    aim = command.aim
    flags = command.buttons | (0 if aim is None else _HAS_AIM) | command.select << 4
    data = _COMMAND.pack(flags, command.forward, command.side, command.yaw, command.pitch)
    if aim is None:
        return data
    eye = aim.eye
    x, y, z = _exact(eye.x), _exact(eye.y), _exact(eye.z)
    return data + _AIM.pack(aim.yaw, aim.pitch, aim.subtick, aim.lag, x, y, z)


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
        flags, forward, side, yaw, pitch = _COMMAND.unpack_from(data, at + 1)
        aim = _read_aim(data, end - _AIM_BYTES) if has_aim else None
        buttons, select = flags & _BUTTON_BITS, flags >> 4
        command = Command(_axis(forward), _axis(side), buttons, yaw, _pitch(pitch), select, aim)
        for _ in range(min(data[at], wanted - len(commands))):
            commands.append(command)
        at = end
    return commands


def _read_aim(data: bytes, at: int) -> Aim:
    yaw, pitch, subtick, lag, x, y, z = _AIM.unpack_from(data, at)
    return Aim(yaw, _pitch(pitch), min(subtick, SUBTICKS_PER_TICK - 1), lag, from_grid(x, y, z))


def _exact(coordinate: float) -> int:
    return max(-_EXACT_MAX, min(_EXACT_MAX, to_grid(coordinate)))


def _axis(value: int) -> int:
    return max(value, -FULL)


def _pitch(value: int) -> int:
    return max(-PITCH_MAX, min(PITCH_MAX, value))


_COUNTS: Final = [bytes([count]) for count in range(COMMANDS_MAX + 1)]
