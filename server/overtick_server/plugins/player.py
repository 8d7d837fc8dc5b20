"""A plug-in's handle on one person or bot."""

from collections.abc import Callable

from overtick.geom.vec import ZERO, Vec3
from overtick.net.reasons import Reason
from overtick.protocol.messages import PLUGINS, Chat
from overtick.sim.components import SPEED_PERCENT_MAX, Body, Pawn
from overtick.sim.items import ARMOR_MAX, HEALTH_MAX
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import snapped
from overtick.sim.weapons import INFINITE_AMMO, MAUL, give
from overtick.text import CHAT_LENGTH_MAX, plain
from overtick_server.chat_text import chat_lines
from overtick_server.core.host import UPDATE_TEXT
from overtick_server.core.instance import MatchInstance
from overtick_server.core.slot import ClientSlot
from overtick_server.plugins.bridge import Bridge
from overtick_server.plugins.values import Role, WeaponName, weapon_index

_COORDINATE_MAX = 131072.0
_POINTS_MAX = 1_000_000


class Player:
    """It can be a key in a dict. A person keeps theirs until they leave, and a bot until the map changes.

    Once the player is gone, `name` and `key` still hold, and the rest is that of a dead spectator.
    """

    def __init__(self, bridge: Bridge, actor: int, slot: ClientSlot | None) -> None:
        self._bridge, self._slot, self._bot_actor = bridge, slot, actor
        self._body = self._instance.world.bodies.get(actor)
        self._bot_name = "" if slot else self._instance.world.players[actor].name

    @property
    def name(self) -> str:
        return self._slot.name if self._slot else self._bot_name

    @property
    def key(self) -> str:
        """A person's public key in hex, which is theirs on every visit. A bot's is empty."""
        return self._slot.key.hex() if self._slot else ""

    @property
    def address(self) -> str:
        return self._slot.connection.address[0] if self._slot else ""

    @property
    def is_bot(self) -> bool:
        return self._slot is None

    @property
    def role(self) -> Role:
        return self._bridge.role_of(self._slot.key) if self._slot else Role.PLAYER

    @property
    def team(self) -> Team:
        return self._instance.world.team_of(self._actor) if self._actor else Team.SPECTATOR

    @property
    def is_alive(self) -> bool:
        return self._pawn.vitals.alive()

    @property
    def position(self) -> Vec3:
        return self._pawn.body.position

    @property
    def points(self) -> int:
        return self._instance.world.scores[self._actor].points if self._actor else 0

    @property
    def health(self) -> int:
        """Setting it neither kills nor revives."""
        return self._pawn.vitals.health

    @health.setter
    def health(self, health: int) -> None:
        if self.is_alive:
            self._pawn.vitals.health = max(1, min(int(health), HEALTH_MAX))

    @property
    def armor(self) -> int:
        return self._pawn.vitals.armor

    @armor.setter
    def armor(self, armor: int) -> None:
        self._pawn.vitals.armor = max(0, min(int(armor), ARMOR_MAX))

    @property
    def speed(self) -> float:
        """From 0 to 3, and 1 again after a spawn. At 0 the player is frozen, and can only look around."""
        return self._pawn.body.speed_percent / 100

    @speed.setter
    def speed(self, speed: float) -> None:
        percent = max(0, min(round(speed * 100), SPEED_PERCENT_MAX))
        if percent != 100 and self._slot and PLUGINS not in self._slot.extensions:
            self._drop(Reason.VERSION, UPDATE_TEXT)
        else:
            self._pawn.body.speed_percent = percent

    def tell(self, text: str) -> None:
        """Sends this player a line of chat."""
        if self._slot and self._actor:
            for line in chat_lines(text):
                self._slot.send(Chat(line))

    def kick(self, text: str = "") -> None:
        """Drops a person, who may join again."""
        self._drop(Reason.KICKED, plain(text, CHAT_LENGTH_MAX))

    def move_to(self, team: Team) -> None:
        """NONE puts a spectator into play. RED and BLUE hold whatever the balance, in a mode with teams."""
        is_side = self._instance.world.traits.teams and Team(team) in (Team.RED, Team.BLUE)
        controller = self._instance.controller
        self._act(
            lambda actor: (controller.force_team if is_side else controller.choose_team)(actor, Team(team))
        )

    def respawn(self) -> None:
        """Starts a new life at once. It does not count as a death."""
        self._act(self._respawn)

    def teleport(self, position: Vec3) -> None:
        """The position is that of the body's middle, as in `Match.spawn_points`."""
        place, body = checked_position(position), self._pawn.body
        self._act(lambda _: body.teleport(place, body.yaw, ZERO))

    def give(self, weapon: WeaponName, ammo: int | None = None) -> None:
        """Puts a weapon in the player's hands. With no `ammo`, it never runs out."""
        index, inventory = weapon_index(weapon), self._pawn.inventory
        give(inventory, index, INFINITE_AMMO if ammo is None else max(0, int(ammo)))
        inventory.weapon = index

    def disarm(self) -> None:
        """Takes all but the maul."""
        inventory = self._pawn.inventory
        inventory.weapon, inventory.owned, inventory.ammo = MAUL, 1 << MAUL, [0] * len(inventory.ammo)

    def add_points(self, points: int) -> None:
        """They count only while the match is live. Without teams, reaching the score limit ends it."""
        controller = self._instance.controller
        if controller.world.match.stage is MatchStage.LIVE:
            controller.scoreboard.award(self._actor, bounded_points(self.points + int(points)) - self.points)
            self._bridge.act(controller.check_limits)

    def go_to(self, position: Vec3 | None) -> None:
        """Has a bot find its way there and stay, fighting as it goes. None lets it choose again."""
        self._instance.bot_manager.send_to(
            self._actor, None if position is None else checked_position(position)
        )

    @property
    def _instance(self) -> MatchInstance:
        return self._bridge.host.instance

    @property
    def _actor(self) -> int:
        """It is 0 once the player is gone."""
        if self._slot:
            return self._slot.actor if self._slot.connection in self._bridge.host.slots else 0
        return self._bot_actor if self._instance.world.bodies.get(self._bot_actor) is self._body else 0

    @property
    def _pawn(self) -> Pawn:
        actor = self._actor
        return self._instance.world.pawn(actor) if actor else Pawn(Body(0, ZERO))

    def _act(self, action: Callable[[int], None]) -> None:
        self._bridge.act(lambda: action(self._actor) if self._actor else None)

    def _drop(self, reason: Reason, text: str) -> None:
        if slot := self._slot:
            self._act(lambda _: self._bridge.host.drop(slot, reason, text))

    def _respawn(self, actor: int) -> None:
        controller = self._instance.controller
        if self.team is not Team.SPECTATOR and not controller.flow.is_over():
            controller.mode.on_leave_play(actor)
            controller.flow.spawn_ticks[actor] = 0
            controller.flow.respawn()


class Roster:
    """Hands out the handles, so that a player has only one."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._people: dict[ClientSlot, Player] = {}
        self._bots: dict[int, Player] = {}

    def person(self, slot: ClientSlot) -> Player:
        if slot not in self._people:
            self._people[slot] = Player(self._bridge, slot.actor, slot)
        return self._people[slot]

    def forget(self, slot: ClientSlot) -> Player:
        return self._people.pop(slot, None) or Player(self._bridge, slot.actor, slot)

    def of(self, actor: int) -> Player | None:
        """It is None for nobody, for a creature, and for someone who has left."""
        host = self._bridge.host
        info = host.instance.world.players.get(actor)
        if info is None or not info.bot:
            return next((self.person(slot) for slot in host.players() if slot.actor == actor), None)
        if actor not in self._bots or not actor_of(self._bots[actor]):
            self._bots[actor] = Player(self._bridge, actor, None)
        return self._bots[actor]

    def everyone(self) -> list[Player]:
        host = self._bridge.host
        bots = (self.of(actor) for actor, info in host.instance.world.players.items() if info.bot)
        return [*map(self.person, host.players()), *filter(None, bots)]


def actor_of(player: Player) -> int:
    return player._actor


def bounded_points(points: int) -> int:
    return max(-_POINTS_MAX, min(points, _POINTS_MAX))


def checked_position(position: Vec3) -> Vec3:
    """A number that no client accepts must fail in the plug-in that made it."""
    if not all(abs(each) < _COORDINATE_MAX for each in position.xyz()):
        raise ValueError(f"{position} is outside every map")
    return snapped(Vec3(*map(float, position.xyz())))
