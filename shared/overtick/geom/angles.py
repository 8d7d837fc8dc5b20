"""16-bit angles, with a sine made of arithmetic alone: C libraries disagree in the last bit.

Yaw runs anticlockwise from +X, 0 to TURN - 1. Pitch is signed, and positive looks up.
"""

from typing import Final

from overtick.geom.vec import Vec3

TURN: Final = 65536
HALF_TURN: Final = 32768
QUARTER_TURN: Final = 16384
PITCH_MAX: Final = 16202  # 89 degrees
_RADIANS_PER_STEP: Final = 6.283185307179586 / 65536.0


def sine(angle: int) -> float:
    angle &= TURN - 1
    folded = angle & (HALF_TURN - 1)
    if folded > QUARTER_TURN:
        folded = HALF_TURN - folded
    if folded == QUARTER_TURN:
        value = 1.0
    else:
        x = folded * _RADIANS_PER_STEP
        square = x * x
        series = 1.0 - square / 110.0 * (1.0 - square / 156.0 * (1.0 - square / 210.0))
        series = 1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0 * series))
        value = x * (1.0 - square / 6.0 * series)
    return -value if angle >= HALF_TURN else value


def cosine(angle: int) -> float:
    return sine(angle + QUARTER_TURN)


def direction(yaw: int, pitch: int) -> Vec3:
    flat = cosine(pitch)
    return Vec3(cosine(yaw) * flat, sine(yaw) * flat, sine(pitch))


def yaw_from_degrees(degrees: float) -> int:
    return round(degrees * (TURN / 360.0)) & (TURN - 1)


def pitch_from_degrees(degrees: float) -> int:
    return max(-PITCH_MAX, min(PITCH_MAX, round(degrees * (TURN / 360.0))))


def to_degrees(angle: int) -> float:
    return angle * (360.0 / TURN)


def turn_between(start: int, end: int) -> int:
    """The shortest signed turn from one angle to another."""
    return ((end - start + HALF_TURN) & (TURN - 1)) - HALF_TURN


def angles_of(line: Vec3) -> tuple[int, int]:
    """The yaw and pitch of a direction."""
    pitch = turn_between(0, _arctangent(line.z, line.flat_length()))
    return _arctangent(line.y, line.x), max(-PITCH_MAX, min(PITCH_MAX, pitch))


def _arctangent(y: float, x: float) -> int:
    """The angle of (x, y), to within one step."""
    wide, tall = abs(x), abs(y)
    if wide == 0.0 and tall == 0.0:
        return 0
    ratio = min(wide, tall) / max(wide, tall)
    square = ratio * ratio
    # Abramowitz and Stegun, formula 4.4.47: good to 1e-5 radians on 0..1.
    series = 0.1801410 + square * (-0.0851330 + square * 0.0208351)
    angle = int(ratio * (0.9998660 + square * (-0.3302995 + square * series)) / _RADIANS_PER_STEP + 0.5)
    if tall > wide:
        angle = QUARTER_TURN - angle
    if x < 0.0:
        angle = HALF_TURN - angle
    return (-angle if y < 0.0 else angle) & (TURN - 1)
