"""Chat limit: token buckets that limit the lines from each key and each address, and mutes."""

from overtick.net.limits import SourceBuckets
from overtick_server.admin.administration import Administration
from overtick_server.admin.durations import describe_duration, parse_duration
from overtick_server.admin.own_plugin import OwnPlugin
from overtick_server.plugins import Caller, Player, Refusal, Role, command

LINES_BURST = 5.0
LINES_PER_S = 0.5
# Keys are free to make, so an address is limited too, with room for the people who share one.
ADDRESS_LINES_BURST = 20.0
ADDRESS_LINES_PER_S = 1.0


class ChatLimiter(OwnPlugin):
    """A mute is stored by key, so neither joining again nor a restart lifts it."""

    def __init__(self, admin: Administration) -> None:
        super().__init__(admin)
        self._lines_by_key = SourceBuckets(LINES_PER_S, LINES_BURST)
        self._lines_by_address = SourceBuckets(ADDRESS_LINES_PER_S, ADDRESS_LINES_BURST)

    def on_chat(self, player: Player, text: str) -> None:
        if player.role is Role.ADMIN:
            return
        if not text.startswith("/"):
            self.check_unmuted(player)
        own, now_s = self._lines_by_key.of(player.key), self.admin.now_s
        # In this order, lines over one person's limit cost the others at that address nothing.
        if not (own.has(now_s) and self._lines_by_address.of(player.address).take(now_s)):
            raise Refusal("You are sending lines too fast. Wait a moment.")
        own.take(now_s)

    def check_unmuted(self, player: Player) -> None:
        left_s = self.data.get(player.key, "muted_until", 0) - self.admin.access.bans.clock()
        if left_s > 0 and player.role is not Role.ADMIN:
            raise Refusal(f"You are muted for {describe_duration(left_s)}.")

    @command(Role.MODERATOR)
    def mute(self, caller: Caller, player: str, time: str = "10m") -> str:
        """Stops a player chatting and calling votes, for 10m unless told."""
        person, length_s, now = (
            self.subordinate(caller, player),
            parse_duration(time),
            self.admin.access.bans.clock(),
        )
        for key, until in self.data.all("muted_until").items():
            if until < now:
                self.data.set(key, "muted_until", None)
        self.data.set(person.key, "muted_until", now + length_s)
        return f"Muted {person.name} for {describe_duration(length_s)}."

    @command(Role.MODERATOR)
    def unmute(self, caller: Caller, player: str) -> str:
        """Lifts a mute."""
        person = self.subordinate(caller, player)
        self.data.set(person.key, "muted_until", None)
        return f"Unmuted {person.name}."
