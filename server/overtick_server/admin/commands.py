"""Admin commands: they work alike from overtick-admin, the server's terminal and chat."""

import inspect
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass

from overtick.errors import UserError
from overtick.files.typed import convert
from overtick.net.address import format_address
from overtick.net.reasons import Reason
from overtick.sim.modes.catalogue import MODES
from overtick.text import CHAT_LENGTH_MAX, NAME_LENGTH_MAX, plain
from overtick_server.admin.administration import Administration
from overtick_server.admin.arguments import as_rotation_entry, find_player
from overtick_server.admin.bans import Ban, as_target
from overtick_server.admin.durations import describe_duration, parse_duration
from overtick_server.admin.votes import NO, YES, Proposal
from overtick_server.chat_text import PAGE_LENGTH_MAX, chat_pages, packed, page_of
from overtick_server.config import Config
from overtick_server.core.roster import adjust_bots
from overtick_server.core.slot import ClientSlot
from overtick_server.jobs import Reply, log_answer, respond
from overtick_server.maps.rotation import map_names

log = logging.getLogger(__name__)

VOTE_BAN_S = 600


@dataclass(frozen=True)
class CommandContext:
    """Who is running a command, and where its answer goes. `slot` is None for the server's terminal."""

    admin: Administration
    slot: ClientSlot | None
    reply: Reply

    @property
    def is_admin(self) -> bool:
        return self.slot is None or self.admin.access.is_admin(self.slot.key)

    @property
    def player(self) -> ClientSlot:
        if self.slot is None or not self.slot.actor:
            raise UserError("Only a player in the match can do that.")
        return self.slot

    @property
    def is_chat(self) -> bool:
        return self.slot is not None and bool(self.slot.actor)

    def page(self, lines: list[str], number: str, command: str) -> str:
        """Returns one page of a list, in the size that the caller can receive. The terminal gets it all."""
        if self.slot is None:
            return page_of(["\n".join(lines)], number, command)
        if self.is_chat:
            return page_of(chat_pages(lines), number, f"/{command}")
        return page_of(packed(lines, "\n", PAGE_LENGTH_MAX), number, command)


@dataclass(frozen=True)
class AdminCommand:
    """`run` takes the context and the arguments. It returns the answer, or None if it will reply later."""

    run: Callable[..., str | None]
    usage: str
    summary: str
    public: bool = False


def run_command(context: CommandContext, line: str) -> None:
    name, *words = [quoted or word for quoted, word in re.findall(r'"([^"]+)"|(\S+)', line)] or ["help"]
    respond(context.reply, lambda: _permitted(context, name.lower(), words).run(context, *words))


def _permitted(context: CommandContext, name: str, words: list[str]) -> AdminCommand:
    command = COMMANDS.get(name)
    if command is None:
        raise UserError(f"There is no command '{name}'. Try help.")
    if not command.public:
        who = f"{context.slot.name} ({context.slot.key.hex()})" if context.slot else "the terminal"
        verdict = "by" if context.is_admin else "refused to"
        log.info("admin command %s %s: %s", verdict, who, " ".join([name, *words]))
        if not context.is_admin:
            raise UserError(f"Only an admin can use {name}.")
    try:
        inspect.signature(command.run).bind(context, *words)
    except TypeError:
        raise UserError(f"Usage: {name} {command.usage}".strip()) from None
    return command


def _help(context: CommandContext, about: str = "") -> str:
    usable = [name for name, command in COMMANDS.items() if command.public or context.is_admin]
    about = about.lower().removeprefix("/")
    if about and about not in usable:
        raise UserError(f"There is no command '{about}'. Try help.")
    slash = "/" if context.is_chat else ""
    return "\n".join(
        f"{slash}{name} {COMMANDS[name].usage}".strip() + f": {COMMANDS[name].summary}"
        for name in ([about] if about else usable)
    )


def _status(context: CommandContext, page: str = "1") -> str:
    status, host = context.admin.status(), context.admin.host
    count = f"{len(status.players)} of {status.max_players} players, {status.bots} of them bots"
    lines = [f"{status.name}: {status.mode} on {status.map}, {status.phase}, {count}"]
    for slot in host.players():
        score, address = host.instance.world.scores[slot.actor], format_address(slot.connection.address)
        columns = f"{score.points} points  {score.ping_ms} ms"
        lines.append(f"#{slot.actor} {slot.name}  {columns}  {address}  {slot.key.hex()}")
    return context.page(lines, page, "status")


def _say(context: CommandContext, word: str, *more: str) -> str:
    context.admin.host.announce(" ".join((word, *more)))
    return "Said."


def _kick(context: CommandContext, who: str, *reason: str) -> str:
    slot = find_player(context.admin.host, who)
    context.admin.host.drop(slot, Reason.KICKED, f"You were kicked: {' '.join(reason)}" if reason else "")
    return f"Kicked {slot.name}."


def _ban(context: CommandContext, who: str, *rest: str) -> None:
    # A mistyped length must not pass for the start of a reason, which would make the ban permanent.
    length_s = parse_duration(rest[0]) if rest and rest[0][0].isdigit() else 0
    now = context.admin.access.bans.clock()
    until, reason = (int(now) + length_s, " ".join(rest[1:])) if length_s else (0, " ".join(rest))
    if target := as_target(who):
        ban, advice = Ban(target, "", reason, until), ""
    else:
        slot = find_player(context.admin.host, who)
        ban = Ban(slot.key.hex(), slot.name, reason, until)
        advice = f"\nTo keep out a new key from the same place too, ban {slot.connection.address[0]}"
    if "/" not in ban.target and context.admin.access.is_admin(bytes.fromhex(ban.target)):
        raise UserError("An admin cannot be banned. Take the key out of `admins` first.")
    context.admin.ban(ban, f"Banned {ban.name or ban.target} {ban.describe(now)}{advice}", context.reply)


def _unban(context: CommandContext, who: str) -> None:
    bans = context.admin.access.bans
    lifted = [ban for ban in bans.active() if ban.target == as_target(who)]
    lifted = lifted or [ban for ban in bans.active() if ban.name.casefold() == who.casefold()]
    if len(lifted) != 1:
        raise UserError(f"'{who}' names {len(lifted) or 'no'} bans. Give a key or an address from `bans`.")
    bans.remove(lifted[0].target)
    context.admin.ban_writer.save(f"Unbanned {lifted[0].name or lifted[0].target}.", context.reply)


def _bans(context: CommandContext, page: str = "1") -> str:
    bans = context.admin.access.bans
    lines = [
        " ".join(filter(None, (ban.target, plain(ban.name, NAME_LENGTH_MAX), ban.describe(bans.clock()))))
        for ban in bans.active()
    ]
    return context.page(lines or ["No bans."], page, "bans")


def _mute(context: CommandContext, who: str, length: str = "10m") -> str:
    slot, length_s = find_player(context.admin.host, who), parse_duration(length)
    context.admin.chat_limiter.mute(slot.key, context.admin.now_s + length_s)
    return f"Muted {slot.name} for {describe_duration(length_s)}."


def _unmute(context: CommandContext, who: str) -> str:
    slot = find_player(context.admin.host, who)
    context.admin.chat_limiter.mute(slot.key, context.admin.now_s)
    return f"Unmuted {slot.name}."


def _map(context: CommandContext, name: str, mode: str = "") -> None:
    context.admin.map_cycle.load_and_start(as_rotation_entry(name, mode), context.reply)


def _mode(context: CommandContext, mode: str) -> None:
    _map(context, str(context.admin.map_cycle.loaded_map.path), mode)


def _maps(context: CommandContext, page: str = "1") -> str:
    width = CHAT_LENGTH_MAX if context.is_chat else PAGE_LENGTH_MAX
    return context.page(packed(map_names(context.admin.config), ", ", width), page, "maps")


def _bots(context: CommandContext, count: str, skill: str = "") -> str:
    host = context.admin.host
    wanted = convert({"bots": count, "skill": skill or host.slot_config.skill}, Config)
    host.slot_config.bots, host.slot_config.fill_to, host.slot_config.skill = wanted.bots, 0, wanted.skill
    adjust_bots(host.instance, host.slot_config)
    return f"{context.admin.status().bots} bots are in the match. New ones have skill {wanted.skill}."


def _reload(context: CommandContext) -> None:
    context.admin.reload(context.reply)


def _vote(context: CommandContext, kind: str, what: str, *more: str) -> None:
    if not context.admin.config.voting:
        raise UserError("Voting is off on this server.")
    if not context.is_admin:
        context.admin.chat_limiter.check_unmuted(context.player, context.admin.now_s)
    if kind.lower() == "kick":
        proposal = _kick_proposal(context.admin, " ".join((what, *more)))
    elif kind.lower() == "map":
        proposal = _map_proposal(context.admin, what, " ".join(more))
    else:
        raise UserError(f"Usage: vote {COMMANDS['vote'].usage}")
    context.admin.votes.start(context.player, proposal, context.admin.now_s)


def _kick_proposal(admin: Administration, who: str) -> Proposal:
    slot = find_player(admin.host, who)
    if admin.access.is_admin(slot.key):
        raise UserError("An admin cannot be voted out.")

    def kick() -> None:
        ban = Ban(slot.key.hex(), slot.name, "voted out", int(admin.access.bans.clock()) + VOTE_BAN_S)
        admin.ban(ban, f"Banned {slot.name} by vote.", log_answer)

    return Proposal(f"Kick {slot.name}?", kick, slot.key)


def _map_proposal(admin: Administration, name: str, mode: str) -> Proposal:
    # A player may name a listed map only, never a path on this machine.
    if name.lower() not in map(str.lower, map_names(admin.config)):
        raise UserError(f"There is no map '{name}'. /maps lists them.")
    entry = as_rotation_entry(name, mode)
    question = f"Play {entry.mode} on {name}?" if mode else f"Play {name}?"
    return Proposal(question, lambda: admin.map_cycle.load_and_start(entry, admin.map_cycle.report))


def _cast(option: int) -> Callable[[CommandContext], None]:
    return lambda context: context.admin.votes.cast(context.player, option)


COMMANDS = {
    "help": AdminCommand(_help, "[COMMAND]", "lists the commands, or explains one", public=True),
    "maps": AdminCommand(_maps, "[PAGE]", "lists the maps", public=True),
    "vote": AdminCommand(_vote, "kick PLAYER | map MAP [MODE]", "calls a vote", public=True),
    "yes": AdminCommand(_cast(YES), "", "votes for the open question", public=True),
    "no": AdminCommand(_cast(NO), "", "votes against the open question", public=True),
    "status": AdminCommand(_status, "[PAGE]", "shows the match, and each person's number, address and key"),
    "say": AdminCommand(_say, "TEXT", "tells everyone"),
    "kick": AdminCommand(_kick, "PLAYER [REASON]", "drops a player, named by #number or a part of the name"),
    "ban": AdminCommand(
        _ban, "PLAYER|KEY|ADDRESS [TIME] [REASON]", "keeps out for good, or for 30m, 12h or 7d, say"
    ),
    "unban": AdminCommand(_unban, "NAME|KEY|ADDRESS", "lifts a ban"),
    "bans": AdminCommand(_bans, "[PAGE]", "lists the bans"),
    "mute": AdminCommand(
        _mute, "PLAYER [TIME]", "stops a player chatting and calling votes, for 10m unless told"
    ),
    "unmute": AdminCommand(_unmute, "PLAYER", "lifts a mute"),
    "map": AdminCommand(_map, "MAP [MODE]", "starts a match on that map"),
    "mode": AdminCommand(_mode, "MODE", f"starts a match in that mode ({', '.join(MODES)})"),
    "bots": AdminCommand(_bots, "COUNT [SKILL]", "sets the bots, of skill 0 to 5, until the next reload"),
    "restart": AdminCommand(lambda context: context.admin.map_cycle.restart(), "", "starts this match again"),
    "reload": AdminCommand(_reload, "", "reads the settings and the bans again"),
}
