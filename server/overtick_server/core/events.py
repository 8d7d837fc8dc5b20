"""Host events: what a Host reports to the layer above it, which answers by calling the host's methods."""

from msgspec import Struct

from overtick.net.connection import Connection
from overtick.net.reasons import Reason
from overtick.protocol.messages import Hello
from overtick.sim.kinds import Team
from overtick.sim.replicated import MatchState, PlayerInfo, Score
from overtick_server.core.slot import ClientSlot


class HostEvent(Struct, frozen=True):
    """The base class of every event."""


class ClientEvent(HostEvent, frozen=True):
    """An event about one client. If handling it raises, pass `connection` to `Host.fail`."""

    connection: Connection


class JoinRequested(ClientEvent, frozen=True):
    """A client has proved its key and asks to join. Answer with `accept` or `refuse`."""

    hello: Hello


class ClientJoined(ClientEvent, frozen=True):
    slot: ClientSlot


class ClientLeft(ClientEvent, frozen=True):
    slot: ClientSlot
    reason: Reason


class ChatReceived(ClientEvent, frozen=True):
    """A client sent a line of chat or a command. No one else sees it unless `broadcast_chat` is called."""

    slot: ClientSlot
    text: str
    team_only: bool


class TeamRequested(ClientEvent, frozen=True):
    """It comes only if the host `asks_about_teams`. To grant it, call the controller's `choose_team`."""

    slot: ClientSlot
    team: Team


class MatchEnded(HostEvent, frozen=True):
    """The match is over. Call `open_map_vote` to let the players choose the next one.

    The fields are copies from the moment of the end, so they still list a player who forfeited by leaving.
    """

    match: MatchState
    players: dict[int, PlayerInfo]
    scores: dict[int, Score]
    slots: list[ClientSlot]


class NextMapWanted(HostEvent, frozen=True):
    """The intermission is over, and option `choice` won its vote. Call `change_map`, now or later."""

    choice: int
