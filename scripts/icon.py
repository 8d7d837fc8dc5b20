"""Draws the game's icon, a tick in the colours of the menus, into assets/icon.png: python scripts/icon.py"""

from PIL import Image, ImageDraw

import project

SIDE = 256
_OVERSAMPLING = 4  # Pillow draws with hard edges.
_STROKES = {
    "#ffffff": [(36, 124), (84, 124), (124, 200), (76, 200)],
    "#2fe0ff": [(92, 200), (172, 56), (224, 56), (144, 200)],
}


def main() -> None:
    side = SIDE * _OVERSAMPLING
    icon = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((0, 0, side - 1, side - 1), 48 * _OVERSAMPLING, "#0b1428")
    for colour, corners in _STROKES.items():
        pen.polygon([(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in corners], colour)
    icon.reduce(_OVERSAMPLING).save(project.ROOT / "assets/icon.png", optimize=True)


if __name__ == "__main__":
    main()
