"""World markers: flags, bases and pings, held at the screen's edge when out of view, and team-mates' tags."""

from math import hypot
from typing import Final

from overtick.geom.vec import Vec3
from overtick.protocol.poses import DEAD
from overtick.sim.events import Event, Signalled
from overtick.sim.items import HEALTH_FULL
from overtick.sim.kinds import Signal, Team
from overtick.sim.replicated import Flag
from overtick.sim.world import World
from overtick_client.match_view import MatchView
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import CENTRE, Shape, UiCanvas
from overtick_client.ui.common.standings import name_of
from overtick_client.ui.common.theme import AMBER, GLASS, GREEN, RED, WHITE, FontFace, fade
from overtick_client.ui.hud.projection import project
from overtick_client.view.scene import Camera
from overtick_client.view.scenery import flag_stands

_PING_S: Final = 6.0
_TAGS_MAX: Final = 6  # The nearest. More would hide the fight.
_HEAD_ROOM: Final = 44.0
_CLEAR_RADIUS: Final = 90.0  # Within this of the crosshair, a marker fades so as not to hide a target.


class WorldMarkers:
    def __init__(self) -> None:
        self._stands: dict[Team, Vec3] = {}
        self._pings: Final[dict[int, tuple[float, Signalled]]] = {}  # The last of each player.

    def on_event(self, event: Event, now_s: float) -> None:
        if isinstance(event, Signalled) and event.signal is not Signal.FOLLOW:
            self._pings[event.actor] = now_s + _PING_S, event

    def draw(self, canvas: UiCanvas, match: MatchView, camera: Camera, now_s: float) -> None:
        world, subject = match.world, match.following or match.actor
        _draw_tags(canvas, match, camera, subject)
        if world.flags and not self._stands:
            self._stands = {team: floor for floor, team in flag_stands(world)}
        for flag in world.flags.values():
            self._draw_flag(canvas, match, camera, flag, subject)
        for actor, (until_s, ping) in self._pings.items():
            if now_s < until_s:
                label = name_of(world, actor) if ping.signal is Signal.PING else ping.signal.name
                draw_marker(canvas, camera, ping.position, icons.PIN, label, AMBER)

    def _draw_flag(
        self, canvas: UiCanvas, match: MatchView, camera: Camera, flag: Flag, subject: int
    ) -> None:
        """An enemy who carries the flag gets no marker. They have to be found."""
        world, colour = match.world, canvas.palette.team(flag.team)
        side = world.team_of(subject)
        is_own, is_playing = flag.team is side, side is Team.RED or side is Team.BLUE
        must_return = is_own and any(each.carrier == subject for each in world.flags.values())
        if not flag.carrier:
            duty = ("Capture" if must_return else "Defend") if flag.at_home else "Return"
            label = (duty if is_own else "Take") if is_playing else ""
            draw_marker(canvas, camera, flag.position.raised(64.0), icons.FLAG, label, colour)
        elif flag.carrier != subject and not is_own and flag.carrier in match.remote_poses:
            above = match.remote_poses[flag.carrier].position.raised(2 * _HEAD_ROOM)
            draw_marker(canvas, camera, above, icons.FLAG, "Escort" if is_playing else "", colour)
        if not flag.at_home and flag.team in self._stands:
            draw_marker(canvas, camera, self._stands[flag.team].raised(24.0), icons.BASE, "Base", colour)


def draw_marker(canvas: UiCanvas, camera: Camera, point: Vec3, icon: Shape, label: str, colour: int) -> None:
    at = project(canvas, camera, point)
    dx, dy = at.x - canvas.width / 2, at.y - canvas.height / 2
    reach = hypot(dx, dy)
    opacity = 0.7 + 0.3 * reach / _CLEAR_RADIUS
    canvas.disc(at.x, at.y, 14, fade(GLASS, opacity))
    canvas.icon(icon, at.x, at.y, 16, fade(colour, opacity))
    canvas.text(label.upper(), at.x, at.y + 24, 12, fade(WHITE, opacity), CENTRE, FontFace.LABEL, shadow=True)
    if not at.in_view:
        dx, dy = dx / reach, dy / reach
        x, y = at.x + 16 * dx, at.y + 16 * dy
        canvas.polygon(
            [(x + 7 * dy, y - 7 * dx), (x + 10 * dx, y + 10 * dy), (x - 7 * dy, y + 7 * dx)], colour
        )


def _draw_tags(canvas: UiCanvas, match: MatchView, camera: Camera, subject: int) -> None:
    """Team-mates have one. Whoever watches a replay sees that of every player in sight."""
    world = match.world
    is_watching = match.actor not in world.players
    if not (is_watching or _has_mates(world, subject)):
        return
    in_view = []
    for actor, pose in match.remote_poses.items():
        is_tagged = actor in world.players if is_watching else world.are_allies(subject, actor)
        if is_tagged and (is_watching or actor != subject) and not pose.has(DEAD):
            at = project(canvas, camera, pose.position.raised(_HEAD_ROOM))
            if at.in_view and (not is_watching or world.space.is_clear(camera.eye, pose.eye())):
                in_view.append((at.distance, actor, at.x, at.y))
    for _, actor, x, y in sorted(in_view)[:_TAGS_MAX]:
        colour, status = canvas.palette.name(world, actor, subject), match.statuses.get(actor)
        canvas.text(name_of(world, actor), x, y - 13, 14, colour, CENTRE, shadow=True, width_max=130.0)
        if status is not None and not world.traits.one_hit:
            share = min(max(status.health, 0) / HEALTH_FULL, 1.0)
            canvas.rect(x - 19, y - 5, 38, 5, GLASS)
            canvas.rect(x - 18, y - 4, 36 * share, 3, GREEN if share > 0.6 else AMBER if share > 0.3 else RED)


def _has_mates(world: World, actor: int) -> bool:
    team = world.team_of(actor)
    return team is Team.RED or team is Team.BLUE
