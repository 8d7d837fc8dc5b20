"""The control messages, which travel on the reliable channel."""

from typing import Annotated

from msgspec import Meta, Struct

from overtick.maps.limits import FILE_BYTES_MAX
from overtick.protocol.codec import EXACT
from overtick.sim.events import Announced, Awarded, KillerStatus, Signalled
from overtick.sim.kinds import Actor, Line, Name, Signal, Team, Tick
from overtick.sim.modes.catalogue import MODES
from overtick.sim.modes.savepoint import Savepoint
from overtick.sim.replicated import HudPiece, Summary, Survivors
from overtick.sim.rules import Rules

# The extensions of protocol 1. A server sends what belongs to one only to a client that named it.
REWIND_LIMIT = "rewind_limit"
FOG = "fog"
OVERLOAD = "overload"
DETAILS = "details"
OWNER = "owner"
REPLAYS = "replays"
PLUGINS = "plugins"
BUNDLES = "bundles"
EXTENSIONS = [REWIND_LIMIT, FOG, OVERLOAD, DETAILS, OWNER, REPLAYS, PLUGINS, BUNDLES]
# The extension that a component or a reliable event belongs to, unless it is part of protocol 1 itself.
EXTENSION_OF: dict[type, str] = {
    Survivors: FOG,
    HudPiece: PLUGINS,
    **dict.fromkeys([Summary, Announced, Awarded, KillerStatus, Signalled], DETAILS),
}
REPLAY_BYTES_MAX = 64 << 20  # A larger recording is not offered.


class Hello(Struct, frozen=True):
    """The client's last handshake message. A `console` takes no player slot, and only exchanges text."""

    name: Name = ""
    password: Annotated[str, Meta(max_length=128)] = ""
    console: bool = False
    extensions: list[str] = []  # The size of a hello bounds them.


class Control(Struct, frozen=True, array_like=True):
    pass


class Loaded(Control, tag=0, frozen=True):
    """The client has loaded the map of the LoadMap with this tick, and now wants snapshots."""

    tick: Tick


class WantMap(Control, tag=1, frozen=True):
    tick: Tick


class Say(Control, tag=2, frozen=True):
    text: Line
    team_only: bool = False


class Ready(Control, tag=3, frozen=True):
    ready: bool = True


class ChooseTeam(Control, tag=4, frozen=True):
    """Asks to join a team. NONE asks to play on any team."""

    team: Team


class Vote(Control, tag=5, frozen=True):
    option: Annotated[int, Meta(ge=0, le=7)]


class Pause(Control, tag=6, frozen=True):
    paused: bool


class Follow(Control, tag=7, frozen=True):
    """Names the actor that a spectator follows, for interest management. 0 means a free camera."""

    actor: Actor


class SendSignal(Control, tag=8, frozen=True):
    """A ping or an order, for the place at which the player aims. It belongs to DETAILS."""

    signal: Signal


class Step(Control, tag=9, frozen=True):
    """Lets a local match run so many more ticks and then wait, or with None run on. It belongs to OWNER."""

    ticks: Annotated[int, Meta(ge=0, le=64)] | None


class Resume(Control, tag=10, frozen=True):
    """Moves a world that has just begun to a savepoint. It belongs to OWNER."""

    savepoint: Savepoint


class WantReplay(Control, tag=11, frozen=True):
    """Asks for the recording of the last ReplayReady. It belongs to REPLAYS, as do the answers."""


class LoadMap(Control, tag=32, frozen=True):
    """Starts every match. The match's first tick is the one after `tick`."""

    tick: Tick
    name: Name
    digest: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    rules: Rules
    actor: Annotated[int, Meta(ge=1, le=255)]
    local: bool  # The match runs on this player's machine, for this player.

    def __post_init__(self) -> None:
        if self.rules.mode not in MODES and self.rules.traits is None:
            raise ValueError("unknown mode")  # The decoder reports this like any other invalid value.


class MapFile(Control, tag=33, frozen=True):
    """The next piece of the map file, compressed with zlib by itself."""

    tick: Tick
    total_bytes: Annotated[int, Meta(ge=1, le=FILE_BYTES_MAX)]  # Of the whole file, uncompressed.
    piece: bytes


class Chat(Control, tag=34, frozen=True):
    """A chat line. It is from the server itself when `actor` is 0."""

    text: Annotated[str, Meta(max_length=16_000)]
    actor: Actor = 0
    name: Name = ""
    team_only: bool = False


class Paused(Control, tag=35, frozen=True):
    paused: bool


class Preparing(Control, tag=36, frozen=True):
    """The progress of building the bots' navigation graph for this map."""

    percent: Annotated[int, Meta(ge=0, le=100)]


class RewindLimit(Control, tag=37, frozen=True):
    """The furthest back that this match judges a shot. It belongs to the extension REWIND_LIMIT."""

    limit_ms: Annotated[int, Meta(ge=0, le=60_000)]


class Overloaded(Control, tag=38, frozen=True):
    """The server is short of CPU, and sends this many snapshots a second. It belongs to OVERLOAD."""

    snapshot_rate: Annotated[int, Meta(ge=0, le=128)]  # 0 says that the overload is over.


class Extensions(Control, tag=39, frozen=True):
    """The extensions that this server knows. It belongs to DETAILS, and comes before the first LoadMap."""

    names: Annotated[list[Name], Meta(max_length=64)]


class ReplayReady(Control, tag=40, frozen=True):
    """The recording of a match that has ended can be fetched."""

    name: Annotated[str, Meta(pattern=r"^[0-9]{8}-[0-9]{6}-[A-Za-z0-9_-]{1,80}\.otr\Z")]
    total_bytes: Annotated[int, Meta(ge=1, le=REPLAY_BYTES_MAX)]


class ReplayFile(Control, tag=41, frozen=True):
    piece: bytes


ClientMessage = (
    Loaded
    | WantMap
    | Say
    | Ready
    | ChooseTeam
    | Vote
    | Pause
    | Follow
    | SendSignal
    | Step
    | Resume
    | WantReplay
)
ServerMessage = (
    LoadMap
    | MapFile
    | Chat
    | Paused
    | Preparing
    | RewindLimit
    | Overloaded
    | Extensions
    | ReplayReady
    | ReplayFile
)


# Each message travels in an array of one, because a bare union has no name to show in an error.
class _ClientMessage(Struct, array_like=True):
    message: ClientMessage


class _ServerMessage(Struct, array_like=True):
    message: ServerMessage


def encode(message: Control | Hello) -> bytes:
    return EXACT.encode(message if isinstance(message, Hello) else [message])


def decode_hello(data: bytes) -> Hello:
    return EXACT.decode(data, Hello)


def decode_from_client(data: bytes) -> ClientMessage:
    return EXACT.decode(data, _ClientMessage).message


def decode_from_server(data: bytes) -> ServerMessage:
    return EXACT.decode(data, _ServerMessage).message
