"""What the client can connect to: a match on this machine, a server's address, or a recording."""

from dataclasses import dataclass
from pathlib import Path

from overtick.net.address import INVITATION_SCHEME

PASSWORD_LENGTH_MAX = 128
WARMUP_S_MAX = 600


@dataclass(frozen=True)
class LocalMatch:
    """A match on this machine. The defaults are the quick match."""

    map: str = "foundry"
    mode: str | None = "dm"  # None is the map's own
    bots: int = 5
    skill: int = 3
    instagib: bool = False
    score_limit: int | None = None  # None is the mode's own
    time_limit_minutes: int | None = None
    port: int | None = None  # set to host for friends; None keeps it on loopback
    password: str = ""
    warmup_s: int | None = None  # None is the server's default; 0 skips the countdown
    web: bool = False  # with a port: also let browsers in, through a gateway
    upnp: bool = False  # with a port: ask the router to open the ports
    resumes: bool = False  # in a world: go on from the profile's last checkpoint there


@dataclass(frozen=True)
class Join:
    address: str  # HOST[:PORT] or an invitation, as typed
    password: str = ""

    @property
    def shown(self) -> str:
        """The address, without an invitation's fingerprint."""
        return self.address.partition("#")[0].removeprefix(INVITATION_SCHEME).rstrip("/")


@dataclass(frozen=True)
class Watch:
    """A recording to play."""

    path: Path
    at_s: float = 0.0
    follow: str = ""  # The name of the player through whose eyes it starts.
