"""Vector icons and the logo: polygons centred on the origin, 20 units high, with y downwards."""

import math
from typing import Final

from overtick_client.ui.common.box import Point
from overtick_client.ui.common.canvas import Shape


def _shape(text: str) -> Shape:
    """Parses outlines that are separated by `;`. Each lists its corners clockwise, as `x,y x,y ...`."""
    corners = ((pair.partition(",") for pair in outline.split()) for outline in text.split(";"))
    return Shape([(float(x), float(y)) for x, _, y in outline] for outline in corners)


def _star(tips: int, outer: float, inner: float) -> Shape:
    turns = ((math.pi * step / tips, inner if step % 2 else outer) for step in range(2 * tips))
    return Shape([[(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in turns]])


ARROW_LEFT: Final = _shape("5,-9 5,9 -6,0")
ARROW_RIGHT: Final = _shape("-5,-9 6,0 -5,9")
ARROW_UP: Final = _shape("-9,5 0,-6 9,5")
ARROW_DOWN: Final = _shape("-9,-5 9,-5 0,6")
TICK: Final = _shape("-10,1 -7,-2 -3,2 7,-8 10,-5 -3,8")
STAR: Final = _star(5, 10.5, 4.6)
HEALTH: Final = _shape(
    "-3.5,-10 3.5,-10 3.5,-3.5 10,-3.5 10,3.5 3.5,3.5 3.5,10 -3.5,10 -3.5,3.5 -10,3.5 -10,-3.5 -3.5,-3.5"
)
ARMOUR: Final = _shape("-1,-10 -1,10 -7,5 -9,0 -9,-7; 1,-10 9,-7 9,0 7,5 1,10")
SHIELD: Final = _shape(
    "0,-10 9,-5 9,5 0,10 0,6.5 6,3.2 6,-3.2 0,-6.5; 0,-10 0,-6.5 -6,-3.2 -6,3.2 0,6.5 0,10 -9,5 -9,-5"
)
BOLT: Final = _shape("4,-10 2,-2 8,-2 -4,10 -2,2 -8,2")
FLAG: Final = _shape("-8,-10 -5.5,-10 -5.5,10 -8,10; -4,-9 10,-9 6,-3.5 10,2 -4,2")
BASE: Final = _shape("0,-10 10,0 7,0 7,9 2.5,9 2.5,2 -2.5,2 -2.5,9 -7,9 -7,0 -10,0")
PIN: Final = _shape("-3,-10 3,-10 7,-6 7,-1 0,10 -7,-1 -7,-6")
SKULL: Final = _shape(
    "-5,-10 5,-10 9,-6 9,3 6,5 6,-3 1.5,-1 1.5,3 -1.5,3 -1.5,-1 -6,-3 -6,5 -9,3 -9,-6; -6,2.5 6,2.5 "
    "5,10 2.5,10 2.5,7 1.2,7 1.2,10 -1.2,10 -1.2,7 -2.5,7 -2.5,10 -5,10"
)
HEART: Final = _shape("0,-5 3,-9 7,-9 10,-5.5 10,-1 0,9.5 -10,-1 -10,-5.5 -7,-9 -3,-9")
GEM: Final = _shape("-5,-8 5,-8 10,-2.6 -10,-2.6; -10,-1.4 10,-1.4 0,10")
KEY: Final = _shape("-6,-6 -1,-2 11,-2 11,5 8,5 8,1.5 6,1.5 6,4 3,4 3,1.5 -1,1.5 -6,6 -12,0")
LOCK: Final = _shape(
    "-8,-1 8,-1 8,10 -8,10; -3,-10 3,-10 6,-7 6,-1 3.3,-1 3.3,-6 2,-7.3 -2,-7.3 -3.3,-6 -3.3,-1 -6,-1 -6,-7"
)
SIGNAL: Final = _shape("-9,3 -4.5,3 -4.5,9 -9,9; -2.2,-3 2.2,-3 2.2,9 -2.2,9; 4.5,-9 9,-9 9,9 4.5,9")

# Each weapon is a single outline, since the HUD draws all eight in every frame.
WEAPONS: Final = {
    "maul": _shape("-20,-2 6,-2 6,-7 9,-10 18,-10 21,-7 21,7 18,10 9,10 6,7 6,2 -11,2 -12,3.5 -20,3.5"),
    "stinger": _shape(
        "-22,-3 -10,-3 -8,-6 -6,-6 -6,-8 -2,-8 -1,-6 11,-6 13,-4 23,-4 23,-1.5 13,-1.5 11,1 5,1 7,10 2,10 "
        "0,2 -4,2 -7,9 -11,8 -9,1 -14,1 -22,5"
    ),
    "scatter": _shape(
        "-23,-1 -10,-4 -7,-7 22,-7 22,-4 4,-4 4,-3 22,-3 22,0 15,0 14,4 2,4 1,2 -6,2 -9,7 -13,6 -12,3 -22,7"
    ),
    "arc": _shape(
        "-20,-4 -15,-7 5,-7 9,-10 23,-7 12,-6 9,-3.5 16,-2.5 9,-1.5 12,1 23,2 9,5 5,2 -6,2 -9,10 -14,9 "
        "-12,2 -20,2"
    ),
    "lance": _shape(
        "-24,-2 -9,-3 -7,-5.5 -11,-5.5 -11,-9 3,-9 3,-5.5 -2,-5.5 -1,-4 25,-4 23,-2 6,-2 6,-1 23,-1 21,1 "
        "-5,2 -8,9 -12,8 -10,2 -16,2 -24,6"
    ),
    "rocket": _shape(
        "-23,-9 -16,-7 10,-7 11,-9 17,-9 17,-6.5 24,-2.5 17,1.5 17,4 11,4 10,2 6,2 6,8 2.5,8 2,2 -5,2 "
        "-7,10 -11,10 -10,2 -16,2 -23,4"
    ),
    "mortar": _shape(
        "-21,-3 -8,-4 -6,-8 5,-8 7,-6 18,-8 19,2 7,2 7,5 4,9 -3,9 -6,5 -8,3 -10,9 -14,8 -13,2 -21,4"
    ),
    "pulse": _shape(
        "-20,-2 -14,-6 -8,-6 -7,-9 -4,-9 -3,-6 -1,-6 0,-9 3,-9 4,-6 12,-6 21,-3.5 21,-0.5 12,3 3,6 -5,3 "
        "-8,10 -13,9 -11,3 -20,3"
    ),
}

_LETTERS: Final = {
    "O": _shape("4,0 18,0 18,16 13.2,20 13.2,4.5 1,4.5 0,4; 0,4 4.8,4 4.8,15.5 14,15.5 13.2,20 0,20"),
    "V": _shape("0,0 5.2,0 9,13 12.8,0 18,0 11.8,20 6.2,20"),
    "E": _shape("0,0 18,0 18,4.5 0,4.5; 0,7.75 15,7.75 15,12.25 4.8,12.25 4.8,15.5 18,15.5 18,20 0,20"),
    "R": _shape(
        "0,0 14,0 18,4 18,10 14,13 18,20 12.5,20 8.5,13 4.8,13 4.8,20 0,20 0,8.6 13.2,8.6 13.2,4.5 0,4.5"
    ),
    "T": _shape("0,0 18,0 18,4.5 11.4,4.5 11.4,20 6.6,20 6.6,4.5 0,4.5"),
    "I": _shape("0,0 4.8,0 4.8,20 0,20"),
    "C": _shape("4,0 18,0 18,4.5 4.8,4.5 4.8,15.5 18,15.5 18,20 0,20 0,4"),
    "K": _shape("0,0 4.8,0 4.8,7.8 7,7.8 12.4,0 18,0 11.2,10 18,20 12.4,20 7,12.2 4.8,12.2 4.8,20 0,20"),
}


def _word(letters: str) -> Shape:
    """Slanted lettering that starts at the origin."""
    outlines: list[tuple[Point, ...]] = []
    left = 0.0
    for letter in letters:
        parts = _LETTERS[letter].polygons
        outlines += [tuple((left + x + (10 - y) * 0.2, y - 10) for x, y in part) for part in parts]
        left += max(x for part in parts for x, _ in part) + 2.2
    return Shape(outlines)


LOGO_OVER: Final = _word("OVER")
LOGO_TICK: Final = _word("TICK")

FIGURE: Final = _shape(
    "-1,-10 1,-10 1.6,-9.2 1.4,-7.4 0,-6.8 -1.4,-7.4 -1.6,-9.2; -2.6,-6.8 0,-6.2 2.6,-6.8 4.2,-5.8 "
    "4.6,-2.6 4.2,1 3.1,1 3.1,-2.4 2.5,-4 1.8,-0.8 -1.8,-0.8 -2.5,-4 -3.1,-2.4 -3.1,1 -4.2,1 "
    "-4.6,-2.6 -4.2,-5.8; -1.9,-0.4 1.9,-0.4 2.7,4.4 2.7,8.8 3.4,10 1.1,10 1,4.8 0,1.6 -1,4.8 -1.1,10 "
    "-3.4,10 -2.7,8.8 -2.7,4.4"
)
