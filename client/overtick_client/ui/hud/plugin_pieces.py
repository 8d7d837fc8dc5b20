"""What a server's plug-ins show on the HUD: counters, markers and tints. The view draws their zones."""

from typing import Final

from overtick.sim.replicated import PieceKind
from overtick.text import plain
from overtick_client.match_view import MatchView
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import RIGHT, UiCanvas
from overtick_client.ui.common.theme import GLASS, WHITE, FontFace, fade
from overtick_client.ui.hud.vitals import EDGE
from overtick_client.ui.hud.world_markers import draw_marker
from overtick_client.view.pieces import shown_pieces
from overtick_client.view.scene import Camera

_LAYERS: Final = [PieceKind.ZONE, PieceKind.TINT, PieceKind.COUNTER, PieceKind.MARKER]
_COUNTERS_MAX: Final = 6
_MARKERS_MAX: Final = 32


def draw_pieces(canvas: UiCanvas, match: MatchView, camera: Camera) -> None:
    counters = markers = 0
    is_tinted = False
    for piece, position in sorted(shown_pieces(match), key=lambda each: _LAYERS.index(each[0].kind)):
        colour, label = canvas.palette.hue(piece.hue), plain(piece.label, 32)
        if piece.kind is PieceKind.TINT and not is_tinted:
            is_tinted = True
            canvas.rect(0, 0, canvas.width, canvas.height, fade(colour, 0.25))
        elif piece.kind is PieceKind.MARKER and markers < _MARKERS_MAX:
            markers += 1
            draw_marker(canvas, camera, position.raised(56.0), icons.PIN, label, colour)
        elif piece.kind is PieceKind.COUNTER and counters < _COUNTERS_MAX:
            x, y = canvas.width - EDGE - 230, 168 + 27 * counters
            counters += 1
            canvas.slanted_box(x, y - 12, 230, 24, GLASS)
            width = canvas.text(plain(piece.value, 16), x + 220, y, 19, colour, RIGHT, width_max=130.0)
            canvas.text(label, x + 12, y, 15, WHITE, face=FontFace.BODY, width_max=200 - width)
