"""The commands for the server as a whole: help, status, maps, bots and settings."""

from msgspec.structs import replace

from overtick.files.typed import convert
from overtick.net.address import format_address
from overtick.text import CHAT_LENGTH_MAX
from overtick_server.admin.arguments import as_rotation_entry
from overtick_server.admin.own_plugin import OwnPlugin
from overtick_server.chat_text import PAGE_LENGTH_MAX, packed
from overtick_server.config import FILE_KEYS, FIXED_KEYS, Config
from overtick_server.maps.rotation import map_names
from overtick_server.plugins import Caller, Refusal, Role, command
from overtick_server.plugins.commands import is_chat, paged

# These are lists, or name files and maps that a reload checks.
_NOT_LIVE = (*FIXED_KEYS, *FILE_KEYS, "version", "map", "mode", "rotation", "admins", "moderators", "plugin")


class ServerCommands(OwnPlugin):
    @command(usage="[COMMAND]")
    def help(self, caller: Caller, about: str = "") -> str:
        """Lists the commands, or explains one."""
        usable, about = self.admin.plugins.usable_commands(caller.role), about.lower().removeprefix("/")
        if about and about not in usable:
            raise Refusal(f"There is no command '{about}'. Try help.")
        slash, listed = "/" * is_chat(caller), [usable[about]] if about else usable.values()
        return "\n".join(f"{slash}{each.name} {each.usage}".strip() + f": {each.summary}" for each in listed)

    @command()
    def maps(self, caller: Caller, page: str = "1") -> str:
        """Lists the maps."""
        width = CHAT_LENGTH_MAX if is_chat(caller) else PAGE_LENGTH_MAX
        return paged(caller, packed(map_names(self.admin.config), ", ", width), page, "maps")

    @command(Role.MODERATOR)
    def status(self, caller: Caller, page: str = "1") -> str:
        """Shows the match, and each person's number. An admin also gets their address and key."""
        status = self.admin.status()
        count = f"{len(status.players)} of {status.max_players} players, {status.bots} of them bots"
        lines = [f"{status.name}: {status.mode} on {status.map}, {status.phase}, {count}"]
        for slot in self.host.players():
            score = self.host.instance.world.scores[slot.actor]
            private = f"  {format_address(slot.connection.address)}  {slot.key.hex()}"
            public = f"#{slot.actor} {slot.name}  {score.points} points  {score.ping_ms} ms"
            lines.append(public + private * (caller.role is Role.ADMIN))
        return paged(caller, lines, page, "status")

    @command(Role.MODERATOR, usage="TEXT")
    def say(self, _: Caller, word: str, *more: str) -> str:
        """Tells everyone."""
        self.match.say(" ".join((word, *more)))
        return "Said."

    @command(Role.ADMIN, usage="MAP [MODE]")
    def map(self, caller: Caller, name: str, mode: str = "") -> None:
        """Starts a match on that map."""
        self.admin.map_cycle.load_and_start(as_rotation_entry(name, mode), caller.reply)

    @command(Role.ADMIN)
    def mode(self, caller: Caller, mode: str) -> None:
        """Starts a match in that mode."""
        self.map(caller, str(self.admin.map_cycle.loaded_map.path), mode)

    @command(Role.MODERATOR)
    def restart(self, _: Caller) -> str:
        """Starts this match again."""
        return self.admin.map_cycle.restart()

    @command(Role.MODERATOR)
    def pause(self, _: Caller) -> str:
        """Stops the match for everyone."""
        self.host.hold(True)
        return "Paused." if self.host.paused else "Nobody is playing."

    @command(Role.MODERATOR)
    def unpause(self, _: Caller) -> str:
        """Lets it go on, after three seconds."""
        self.match.say("The match goes on in three seconds.")
        self.after(3, lambda: self.host.hold(False))
        return "Resuming."

    @command(Role.ADMIN)
    def bots(self, _: Caller, count: str, skill: str = "") -> str:
        """Sets the bots, of skill 0 to 5, until the next reload."""
        wanted = convert({"bots": count, "skill": skill or self.admin.config.skill}, Config)
        self.admin.apply(replace(self.admin.config, bots=wanted.bots, fill_to=0, skill=wanted.skill))
        return f"{self.admin.status().bots} bots are in the match. New ones have skill {wanted.skill}."

    @command(Role.ADMIN, name="set", usage="KEY VALUE")
    def change(self, _: Caller, key: str, word: str, *more: str) -> str:
        """Changes one setting, until the next reload. Rules apply from the next match."""
        key, text = key.lower().replace("-", "_"), " ".join((word, *more))
        if key in _NOT_LIVE:
            raise Refusal(f"{key} can be changed only in the server's file.")
        value = getattr(convert({key: "" if text == '""' else text}, Config), key)
        self.admin.apply(replace(self.admin.config, **{key: value}))
        return "The password is changed." if key == "password" else f"{key} is now {value}."

    @command(Role.ADMIN)
    def reload(self, caller: Caller) -> None:
        """Reads the settings and the bans again."""
        self.admin.reload(caller.reply)
