"""Invitations: what the host of a match gives to friends, and what the host is told about the router."""

from dataclasses import dataclass

from overtick.net.address import format_invitation, format_link
from overtick.net.reachability import Reachability
from overtick_client.connect.targets import LocalMatch


@dataclass(frozen=True)
class Invitation:
    """How friends reach a match that is hosted here."""

    match: LocalMatch
    local_host: str
    reach: Reachability

    @property
    def public_host(self) -> str:
        """The router's address, or "" unless the router has opened the game's port."""
        return self.reach.router.public_host if self.reach.router else ""

    def for_game(self, host: str) -> str:
        return format_invitation((host, self.reach.port), self.reach.fingerprint)

    def for_browser(self, host: str) -> str:
        """Returns "" if no link would work at this host, and then `why_no_link` says why."""
        reach = self.reach
        is_open = host == self.local_host or (reach.router and reach.router.web_is_open)
        return format_link((host, reach.web_port), reach.fingerprint) if reach.web_port and is_open else ""

    @property
    def why_no_link(self) -> str:
        if not self.match.web:
            return "Browsers were not let in when this match was set up."
        if self.reach.web_port:
            return "The router has not opened the ports for browsers."
        return self.reach.web_problem or "Starting…"

    @property
    def router_problem(self) -> str:
        return self.reach.router.problem if self.reach.router else ""

    @property
    def router_text(self) -> str:
        reach = self.reach
        if self.router_problem:
            return self.router_problem
        if self.public_host:
            return f"Your public address is {self.public_host}. The router's ports close when you leave."
        if self.match.upnp:
            return "Asking the router to open its ports…"
        web = f", TCP port {reach.web_port} and UDP port {reach.web_udp_port}" if reach.web_port else ""
        return (
            'For friends outside your network, host with "Open the router" on. Or forward UDP port '
            f"{reach.port}{web} to this machine, and put your public address in place of {self.local_host}."
        )
