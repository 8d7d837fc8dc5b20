"""The commands, which are the same from overtick-admin, the server's terminal and chat."""

import inspect
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from overtick.errors import UserError
from overtick.files.typed import convert
from overtick.net.address import format_address
from overtick.net.reasons import Reason
from overtick.sim.modes.catalogue import MODES
from overtick.text import CHAT_LENGTH_MAX, NAME_LENGTH_MAX, plain
from overtick_server.admin.bans import Ban, as_target
from overtick_server.admin.durations import describe_duration, parse_duration
from overtick_server.admin.naming import as_stop, find_player
from overtick_server.admin.replies import PAGE_LENGTH_MAX, chat_pages, packed, page_of
from overtick_server.admin.votes import NO, YES, Motion
from overtick_server.config import Config
from overtick_server.core.lineup import adjust_bots
from overtick_server.core.slot import ClientSlot
from overtick_server.jobs import Reply, log_answer, respond
from overtick_server.maps.rotation import map_names

if TYPE_CHECKING:
    from overtick_server.server import Server

log = logging.getLogger(__name__)

VOTE_BAN_S = 600


@dataclass(frozen=True)
class Call:
    """One use of a command. The terminal has no seat."""

    server: "Server"
    slot: ClientSlot | None
    reply: Reply

    @property
    def is_admin(self) -> bool:
        return self.slot is None or self.server.gate.is_admin(self.slot.key)

    @property
    def player(self) -> ClientSlot:
        if self.slot is None or not self.slot.actor:
            raise UserError("Only a player in the match can do that.")
        return self.slot

    @property
    def is_chat(self) -> bool:
        return self.slot is not None and bool(self.slot.actor)

    def page(self, lines: list[str], number: str, command: str) -> str:
        """As much of a list as the caller can be sent at once. The terminal takes it all."""
        if self.slot is None:
            return page_of(["\n".join(lines)], number, command)
        if self.is_chat:
            return page_of(chat_pages(lines), number, f"/{command}")
        return page_of(packed(lines, "\n", PAGE_LENGTH_MAX), number, command)


@dataclass(frozen=True)
class Command:
    """`run` takes the Call and the words. It gives the answer, or None if it will reply later."""

    run: Callable[..., str | None]
    usage: str
    summary: str
    public: bool = False


def run_command(call: Call, line: str) -> None:
    name, *words = [quoted or word for quoted, word in re.findall(r'"([^"]+)"|(\S+)', line)] or ["help"]
    respond(call.reply, lambda: _permitted(call, name.lower(), words).run(call, *words))


def _permitted(call: Call, name: str, words: list[str]) -> Command:
    command = COMMANDS.get(name)
    if command is None:
        raise UserError(f"There is no command '{name}'. Try help.")
    if not command.public:
        who = f"{call.slot.name} ({call.slot.key.hex()})" if call.slot else "the terminal"
        log.info(
            "admin command %s %s: %s", "by" if call.is_admin else "refused to", who, " ".join([name, *words])
        )
        if not call.is_admin:
            raise UserError(f"Only an admin can use {name}.")
    try:
        inspect.signature(command.run).bind(call, *words)
    except TypeError:
        raise UserError(f"Usage: {name} {command.usage}".strip()) from None
    return command


def _help(call: Call, about: str = "") -> str:
    usable = [name for name, command in COMMANDS.items() if command.public or call.is_admin]
    about = about.lower().removeprefix("/")
    if about and about not in usable:
        raise UserError(f"There is no command '{about}'. Try help.")
    slash = "/" if call.is_chat else ""
    return "\n".join(
        f"{slash}{name} {COMMANDS[name].usage}".strip() + f": {COMMANDS[name].summary}"
        for name in ([about] if about else usable)
    )


def _status(call: Call, page: str = "1") -> str:
    status, host = call.server.status(), call.server.host
    count = f"{len(status.players)} of {status.max_players} players, {status.bots} of them bots"
    lines = [f"{status.name}: {status.mode} on {status.map}, {status.phase}, {count}"]
    for slot in host.players():
        score, address = host.instance.world.scores[slot.actor], format_address(slot.connection.address)
        figures = f"{score.points} points  {score.ping_ms} ms"
        lines.append(f"#{slot.actor} {slot.name}  {figures}  {address}  {slot.key.hex()}")
    return call.page(lines, page, "status")


def _say(call: Call, word: str, *more: str) -> str:
    call.server.host.announce(" ".join((word, *more)))
    return "Said."


def _kick(call: Call, who: str, *reason: str) -> str:
    slot = find_player(call.server.host, who)
    call.server.host.drop(slot, Reason.KICKED, f"You were kicked: {' '.join(reason)}" if reason else "")
    return f"Kicked {slot.name}."


def _ban(call: Call, who: str, *rest: str) -> None:
    # A mistyped length must not pass for the start of a reason, which would make the ban permanent.
    length_s = parse_duration(rest[0]) if rest and rest[0][0].isdigit() else 0
    now = call.server.gate.bans.clock()
    until, reason = (int(now) + length_s, " ".join(rest[1:])) if length_s else (0, " ".join(rest))
    if target := as_target(who):
        ban, advice = Ban(target, "", reason, until), ""
    else:
        slot = find_player(call.server.host, who)
        ban = Ban(slot.key.hex(), slot.name, reason, until)
        advice = f"\nTo keep out a new key from the same place too, ban {slot.connection.address[0]}"
    if "/" not in ban.target and call.server.gate.is_admin(bytes.fromhex(ban.target)):
        raise UserError("An admin cannot be banned. Take the key out of `admins` first.")
    call.server.ban(ban)
    call.server.ban_writer.save(f"Banned {ban.name or ban.target} {ban.describe(now)}{advice}", call.reply)


def _unban(call: Call, who: str) -> None:
    bans = call.server.gate.bans
    lifted = [ban for ban in bans.active() if ban.target == as_target(who)]
    lifted = lifted or [ban for ban in bans.active() if ban.name.casefold() == who.casefold()]
    if len(lifted) != 1:
        raise UserError(f"'{who}' names {len(lifted) or 'no'} bans. Give a key or an address from `bans`.")
    bans.remove(lifted[0].target)
    call.server.ban_writer.save(f"Unbanned {lifted[0].name or lifted[0].target}.", call.reply)


def _bans(call: Call, page: str = "1") -> str:
    bans = call.server.gate.bans
    lines = [
        " ".join(filter(None, (ban.target, plain(ban.name, NAME_LENGTH_MAX), ban.describe(bans.clock()))))
        for ban in bans.active()
    ]
    return call.page(lines or ["No bans."], page, "bans")


def _mute(call: Call, who: str, length: str = "10m") -> str:
    slot, length_s = find_player(call.server.host, who), parse_duration(length)
    call.server.manners.mute(slot.key, call.server.now_s + length_s)
    return f"Muted {slot.name} for {describe_duration(length_s)}."


def _unmute(call: Call, who: str) -> str:
    slot = find_player(call.server.host, who)
    call.server.manners.mute(slot.key, call.server.now_s)
    return f"Unmuted {slot.name}."


def _map(call: Call, name: str, mode: str = "") -> None:
    call.server.map_cycle.go_to(as_stop(name, mode), call.reply)


def _mode(call: Call, mode: str) -> None:
    _map(call, str(call.server.map_cycle.loaded_map.path), mode)


def _maps(call: Call, page: str = "1") -> str:
    width = CHAT_LENGTH_MAX if call.is_chat else PAGE_LENGTH_MAX
    return call.page(packed(map_names(call.server.config), ", ", width), page, "maps")


def _bots(call: Call, count: str, skill: str = "") -> str:
    host = call.server.host
    wanted = convert({"bots": count, "skill": skill or host.slot_config.skill}, Config)
    host.slot_config.bots, host.slot_config.fill_to, host.slot_config.skill = wanted.bots, 0, wanted.skill
    adjust_bots(host.instance, host.slot_config)
    return f"{call.server.status().bots} bots are in the match. New ones have skill {wanted.skill}."


def _restart(call: Call) -> str:
    return call.server.map_cycle.restart()


def _reload(call: Call) -> None:
    call.server.reload(call.reply)


def _vote(call: Call, kind: str, what: str, *more: str) -> None:
    if not call.server.config.voting:
        raise UserError("Voting is off on this server.")
    if not call.is_admin:
        call.server.manners.check_unmuted(call.player, call.server.now_s)
    if kind.lower() == "kick":
        motion = _kick_motion(call.server, " ".join((what, *more)))
    elif kind.lower() == "map":
        motion = _map_motion(call.server, what, " ".join(more))
    else:
        raise UserError(f"Usage: vote {COMMANDS['vote'].usage}")
    call.server.votes.call(call.player, motion, call.server.now_s)


def _kick_motion(server: "Server", who: str) -> Motion:
    slot = find_player(server.host, who)
    if server.gate.is_admin(slot.key):
        raise UserError("An admin cannot be voted out.")

    def kick() -> None:
        ban = Ban(slot.key.hex(), slot.name, "voted out", int(server.gate.bans.clock()) + VOTE_BAN_S)
        server.ban(ban)
        server.ban_writer.save(f"Banned {slot.name} by vote.", log_answer)

    return Motion(f"Kick {slot.name}?", kick, slot.key)


def _map_motion(server: "Server", name: str, mode: str) -> Motion:
    # A player may name a listed map only, never a path on this machine.
    if name.lower() not in map(str.lower, map_names(server.config)):
        raise UserError(f"There is no map '{name}'. /maps lists them.")
    stop = as_stop(name, mode)
    question = f"Play {stop.mode} on {name}?" if mode else f"Play {name}?"
    return Motion(question, lambda: server.map_cycle.go_to(stop, server.map_cycle.report))


def _cast(call: Call, option: int) -> None:
    call.server.votes.cast(call.player, option)


COMMANDS = {
    "help": Command(_help, "[COMMAND]", "lists the commands, or explains one", public=True),
    "maps": Command(_maps, "[PAGE]", "lists the maps", public=True),
    "vote": Command(_vote, "kick PLAYER | map MAP [MODE]", "calls a vote", public=True),
    "yes": Command(lambda call: _cast(call, YES), "", "votes for the open question", public=True),
    "no": Command(lambda call: _cast(call, NO), "", "votes against the open question", public=True),
    "status": Command(_status, "[PAGE]", "shows the match, and each person's number, address and key"),
    "say": Command(_say, "TEXT", "tells everyone"),
    "kick": Command(_kick, "PLAYER [REASON]", "drops a player, named by #number or a part of the name"),
    "ban": Command(
        _ban, "PLAYER|KEY|ADDRESS [TIME] [REASON]", "keeps out for good, or for 30m, 12h or 7d, say"
    ),
    "unban": Command(_unban, "NAME|KEY|ADDRESS", "lifts a ban"),
    "bans": Command(_bans, "[PAGE]", "lists the bans"),
    "mute": Command(_mute, "PLAYER [TIME]", "stops a player chatting and calling votes, for 10m unless told"),
    "unmute": Command(_unmute, "PLAYER", "lifts a mute"),
    "map": Command(_map, "MAP [MODE]", "starts a match on that map"),
    "mode": Command(_mode, "MODE", f"starts a match in that mode ({', '.join(MODES)})"),
    "bots": Command(_bots, "COUNT [SKILL]", "sets the bots, of skill 1 to 5, until the next reload"),
    "restart": Command(_restart, "", "starts this match again"),
    "reload": Command(_reload, "", "reads the settings and the bans again"),
}
