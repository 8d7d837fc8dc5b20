"""The things that a server's plug-ins show: which of them this viewer sees, and their zones."""

from math import cos, sin, tau
from typing import Final

from overtick.geom.vec import UP, Vec3
from overtick.sim.components import MINS
from overtick.sim.kinds import Hue, Team
from overtick.sim.replicated import HudPiece, PieceKind
from overtick_client.match_view import MatchView
from overtick_client.view import palette
from overtick_client.view.options import ViewOptions
from overtick_client.view.scene import WHITE, Colour
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.sprites import HALO

_ZONES_MAX: Final = 32
_POSTS: Final = 16


def shown_pieces(match: MatchView) -> list[tuple[HudPiece, Vec3]]:
    """Each with its place, oldest first. One that goes with a player is left out unless they are drawn."""
    subject, shown = match.following or match.actor, []
    for _, piece in sorted(match.world.hud_pieces.items()):
        pose = match.remote_poses.get(piece.actor)
        if piece.audience in (0, subject) and (
            not piece.actor or (pose is not None and piece.actor != subject)
        ):
            shown.append((piece, piece.position if pose is None else pose.position))
    return shown


def draw_zones(builder: SceneBuilder, match: MatchView, options: ViewOptions) -> None:
    zones = [each for each in shown_pieces(match) if each[0].kind is PieceKind.ZONE]
    for piece, middle in zones[:_ZONES_MAX]:
        colour, radius, floor = (
            _colour_of(piece.hue, options),
            float(piece.radius),
            middle.raised(MINS.z + 2.0),
        )
        builder.light(middle, 1.5 * radius + 60.0, colour)
        for ring in range(2):
            risen = (0.5 * builder.time_s + ring / 2.0) % 1.0
            builder.immediate.add(
                HALO, floor.raised(40.0 * risen), UP, palette.dimmed(colour, 1.0 - risen), radius
            )
        for post in range(_POSTS):
            angle = tau * post / _POSTS + 0.2 * builder.time_s
            builder.glow(
                floor + Vec3(radius * cos(angle), radius * sin(angle), 8.0), 7.0, palette.dimmed(colour, 2.0)
            )


def _colour_of(hue: Hue, options: ViewOptions) -> Colour:
    red, blue = options.shade_of(Team.RED), options.shade_of(Team.BLUE)
    return [WHITE, red, blue, palette.GREEN, palette.GOLD, palette.CYAN, palette.VIOLET][hue]
