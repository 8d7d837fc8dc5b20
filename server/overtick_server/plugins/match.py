"""A plug-in's handle on the match that is being played, and on what it shows there."""

from overtick.geom.vec import ZERO, Vec3
from overtick.sim.events import Announced
from overtick.sim.items import ITEMS
from overtick.sim.kinds import Hue, MatchStage, Team
from overtick.sim.modes.base import Leader
from overtick.sim.pickups import REST_HEIGHT, resting_place
from overtick.sim.replicated import HudPiece, PieceKind
from overtick.sim.units import DT
from overtick.sim.world import World
from overtick.text import cut_to_bytes, plain
from overtick_server.chat_text import chat_lines
from overtick_server.plugins.bridge import Bridge
from overtick_server.plugins.player import Player, Roster, actor_of, bounded_points, checked_position

PIECES_MAX = 1024  # Of all plug-ins together.
_RADIUS_MAX = 4096
_ORIGIN_HEIGHT = 24.0


class Match:
    """It is always about the current match.

    Whatever is shown has a `name`. Showing that name to the same audience again replaces it, `hide` takes it
    away, and a new map clears everything. With `to`, only that player sees it.
    """

    def __init__(self, bridge: Bridge, roster: Roster) -> None:
        self._bridge, self._roster = bridge, roster
        self._pieces: dict[tuple[str, Player | None], tuple[int, Player | None]] = {}
        self._pieces_world = self._world

    @property
    def map(self) -> str:
        return self._world.level.name

    @property
    def mode(self) -> str:
        return self._world.rules.mode

    @property
    def is_live(self) -> bool:
        """False in the warm-up, the countdown and the results."""
        return self._world.match.stage is MatchStage.LIVE

    @property
    def time_s(self) -> float:
        """The seconds that have been played on this map, the warm-up included. A pause stops them."""
        return (self._world.tick - self._bridge.host.instance.first_tick) * DT

    @property
    def players(self) -> list[Player]:
        """People and bots, spectators included."""
        return self._roster.everyone()

    @property
    def spawn_points(self) -> list[Vec3]:
        return [
            point.position for point in self._bridge.host.instance.controller.mode.spawn_points[Team.NONE]
        ]

    def item_places(self, kind: str) -> list[Vec3]:
        """Where to stand for the map's items whose class starts like `kind`, even in a mode without items."""
        world, kinds = self._world, [each.name for each in ITEMS if each.name.startswith(kind)]
        entities = (entity for name in kinds for entity in world.level.of_kind(name, world.traits.map_mode))
        return [resting_place(world, entity).raised(_ORIGIN_HEIGHT - REST_HEIGHT) for entity in entities]

    def say(self, text: str) -> None:
        """Sends everyone a line of chat."""
        self._bridge.host.announce("\n".join(chat_lines(text)))

    def add_team_points(self, team: Team, points: int) -> None:
        """They count only while the match is live. Reaching the score limit ends it."""
        controller, side = self._bridge.host.instance.controller, {Team.RED: "red", Team.BLUE: "blue"}[team]
        if self.is_live:
            total = bounded_points(getattr(self._world.match, side) + int(points))
            controller.mode.update_match(**{side: total})
            self._bridge.act(controller.check_limits)

    def end(self, winner: Player | Team | None = None) -> None:
        """Ends a match that is live."""
        team = Team(winner) if winner in (Team.RED, Team.BLUE) else Team.NONE
        leader = Leader(0, actor_of(winner) if isinstance(winner, Player) else 0, team)
        mode = self._bridge.host.instance.controller.mode
        self._bridge.act(lambda: mode.finish(leader) if self.is_live else None)

    def message(self, text: str, hue: Hue = Hue.WHITE, to: Player | None = None) -> None:
        """A banner, for a few seconds."""
        if to is None or actor_of(to):
            audience = actor_of(to) if to else 0
            self._world.events.append(Announced(audience, _text(text, 60), Hue(hue), True, to is not None))

    def counter(
        self, name: str, label: str, value: object, hue: Hue = Hue.WHITE, to: Player | None = None
    ) -> None:
        """A label and a value, at the side of the screen."""
        self._show(name, to, PieceKind.COUNTER, hue, label, str(value))

    def marker(
        self, name: str, at: Vec3 | Player, label: str = "", hue: Hue = Hue.WHITE, to: Player | None = None
    ) -> None:
        """It is seen through walls, and held at the screen's edge. On a player, the fog of war hides it."""
        self._show(name, to, PieceKind.MARKER, hue, label, at=at)

    def zone(
        self, name: str, at: Vec3 | Player, radius: float, hue: Hue = Hue.WHITE, to: Player | None = None
    ) -> None:
        """A ring of light, round a body's middle."""
        self._show(name, to, PieceKind.ZONE, hue, at=at, radius=max(0, min(round(radius), _RADIUS_MAX)))

    def tint(self, name: str, hue: Hue, to: Player | None = None) -> None:
        """Colours the whole screen a little."""
        self._show(name, to, PieceKind.TINT, hue)

    def hide(self, name: str, to: Player | None = None) -> None:
        if shown := self._shown().pop((name, to), None):
            self._world.retract(shown[0], HudPiece)

    @property
    def _world(self) -> World:
        return self._bridge.host.instance.world

    def _shown(self) -> dict[tuple[str, Player | None], tuple[int, Player | None]]:
        """Each piece's entity, and the player whom it goes with."""
        if self._pieces_world is not self._world:
            self._pieces, self._pieces_world = {}, self._world
        return self._pieces

    def _show(
        self,
        name: str,
        to: Player | None,
        kind: PieceKind,
        hue: Hue,
        label: str = "",
        value: str = "",
        at: Vec3 | Player = ZERO,
        radius: int = 0,
    ) -> None:
        world, shown, wearer = self._world, self._shown(), at if isinstance(at, Player) else None
        if not all(actor_of(each) for each in (to, wearer) if each):
            return
        position = ZERO if isinstance(at, Player) else checked_position(at)
        audience, actor = (actor_of(each) if each else 0 for each in (to, wearer))
        piece = HudPiece(
            kind, audience, Hue(hue), _text(label, 32), _text(value, 16), position, actor, radius
        )
        if (name, to) in shown:
            entity = shown[name, to][0]
        elif len(world.hud_pieces) < PIECES_MAX:
            entity = next(each for each in self._bridge.piece_ids if each not in world.hud_pieces)
        else:
            raise ValueError(f"plug-ins may show {PIECES_MAX} things at once")
        shown[name, to] = entity, wearer
        world.publish(entity, piece)


def tidy(match: Match, everything: bool = False) -> None:
    """Hides what was shown to or on players who have left."""
    for (name, to), (_, wearer) in list(match._shown().items()):
        if everything or not all(actor_of(each) for each in (to, wearer) if each):
            match.hide(name, to)


def _text(text: str, length_max: int) -> str:
    return cut_to_bytes(plain(text, length_max), 2 * length_max)
