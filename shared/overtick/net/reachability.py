"""Reachability: how others can reach a server. A hosted match's server tells its game, in lines of JSON."""

from msgspec import Struct


class RouterReport(Struct, frozen=True):
    """What came of asking the router to open the server's ports."""

    public_host: str = ""  # Set while the game's port is open.
    web_is_open: bool = False
    problem: str = ""  # What went wrong and what to do about it, in sentences for the host.


class Reachability(Struct, frozen=True, tag_field="event", tag="reachability"):
    fingerprint: str = ""
    port: int = 0
    web_port: int = 0  # The gateway's, while it is up.
    web_udp_port: int = 0
    web_problem: str = ""
    router: RouterReport | None = None  # None until the router has been asked, and has had time to answer.
