"""The commands that drop people and keep them out."""

from overtick.text import NAME_LENGTH_MAX, plain
from overtick_server.admin.bans import Ban, as_target
from overtick_server.admin.durations import parse_duration
from overtick_server.admin.own_plugin import OwnPlugin
from overtick_server.plugins import Caller, Refusal, Role, command
from overtick_server.plugins.commands import paged


class BanCommands(OwnPlugin):
    @command(Role.MODERATOR)
    def kick(self, caller: Caller, player: str, *reason: str) -> str:
        """Drops a player, named by #number or a part of the name."""
        person = self.subordinate(caller, player)
        person.kick(f"You were kicked: {' '.join(reason)}" if reason else "")
        return f"Kicked {person.name}."

    @command(Role.ADMIN, usage="PLAYER|KEY|ADDRESS [TIME] [REASON]")
    def ban(self, caller: Caller, who: str, *rest: str) -> None:
        """Keeps out for good, or for 30m, 12h or 7d, say."""
        # A mistyped length must not pass for the start of a reason, which would make the ban permanent.
        length_s = parse_duration(rest[0]) if rest and rest[0][0].isdigit() else 0
        now = self.admin.access.bans.clock()
        until, reason = (int(now) + length_s, " ".join(rest[1:])) if length_s else (0, " ".join(rest))
        if target := as_target(who):
            ban, advice = Ban(target, "", reason, until), ""
        else:
            person = self.person(who)
            ban = Ban(person.key, person.name, reason, until)
            advice = f"\nTo keep out a new key from the same place too, ban {person.address}"
        if "/" not in ban.target and self.admin.access.is_admin(bytes.fromhex(ban.target)):
            raise Refusal("An admin cannot be banned. Take the key out of `admins` first.")
        self.admin.ban(ban, f"Banned {ban.name or ban.target} {ban.describe(now)}{advice}", caller.reply)

    @command(Role.ADMIN, usage="NAME|KEY|ADDRESS")
    def unban(self, caller: Caller, who: str) -> None:
        """Lifts a ban."""
        bans = self.admin.access.bans
        lifted = [ban for ban in bans.active() if ban.target == as_target(who)]
        lifted = lifted or [ban for ban in bans.active() if ban.name.casefold() == who.casefold()]
        if len(lifted) != 1:
            raise Refusal(f"'{who}' names {len(lifted) or 'no'} bans. Give a key or an address from `bans`.")
        bans.remove(lifted[0].target)
        self.admin.ban_writer.save(f"Unbanned {lifted[0].name or lifted[0].target}.", caller.reply)

    @command(Role.ADMIN)
    def bans(self, caller: Caller, page: str = "1") -> str:
        """Lists the bans."""
        bans = self.admin.access.bans
        lines = [
            " ".join(filter(None, (ban.target, plain(ban.name, NAME_LENGTH_MAX), ban.describe(bans.clock()))))
            for ban in bans.active()
        ]
        return paged(caller, lines or ["No bans."], page, "bans")
