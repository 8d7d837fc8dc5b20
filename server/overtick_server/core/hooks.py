"""What the host leaves to whoever runs it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from overtick.net.connection import Connection
from overtick.net.reasons import Reason
from overtick.protocol.messages import Hello
from overtick_server.bots.manager import DEFAULT_SKILL
from overtick_server.core.slot import ClientSlot

if TYPE_CHECKING:
    from overtick_server.core.host import Host


@dataclass
class SlotConfig:
    """Who fills the match. It may be changed at any time."""

    max_players: int = 16
    bots: int = 0  # These leave only when places run out.
    fill_to: int = 0  # More bots top the match up to this many players, and give way to people.
    skill: int = DEFAULT_SKILL


class Hooks:
    """As it stands, it lets everyone in and plays the same map again."""

    def admit(self, connection: Connection, hello: Hello) -> tuple[Reason, str] | None:
        """A refusal, or None. The host itself refuses when it is full."""
        return None

    def joined(self, slot: ClientSlot) -> None:
        pass

    def left(self, slot: ClientSlot, reason: Reason) -> None:
        pass

    def said(self, slot: ClientSlot, text: str) -> bool:
        """Whether the line is chat, to be passed on."""
        return True

    def simulated(self) -> None:
        """The tick has been simulated and its snapshots are next: a mark for whoever times the stages."""

    def match_ended(self, host: "Host") -> list[str]:
        """The choices for the vote on what comes next."""
        return []

    def move_on(self, host: "Host", choice: int) -> None:
        """Called once, when the players are done with the results. Call `change_level`, now or later."""
        host.change_level(host.instance.world.level, host.instance.world.rules)
