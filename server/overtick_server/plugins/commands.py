"""Commands: they work alike from chat, overtick-admin and the server's terminal."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from overtick_server.chat_text import PAGE_LENGTH_MAX, chat_pages, packed, page_of
from overtick_server.core.slot import ClientSlot
from overtick_server.jobs import Reply
from overtick_server.plugins.player import Player
from overtick_server.plugins.values import Refusal, Role

Method = TypeVar("Method", bound=Callable[..., str | None])


class Caller:
    """Whoever runs a command. `reply` answers them later, for a command that returns None."""

    def __init__(self, role: Role, reply: Reply, slot: ClientSlot | None, player: Player | None) -> None:
        self.role, self.reply = role, reply
        self._slot, self._player = slot, player

    @property
    def player(self) -> Player:
        """It refuses the command if that came from a console."""
        if self._player is None:
            raise Refusal("Only a player in the match can do that.")
        return self._player


def is_chat(caller: Caller) -> bool:
    return caller._player is not None


def paged(caller: Caller, lines: list[str], number: str, command: str) -> str:
    """Returns one page of a list, in the size that the caller can receive. The terminal gets it all."""
    if caller._slot is None:
        return page_of(["\n".join(lines)], number, command)
    if is_chat(caller):
        return page_of(chat_pages(lines), number, f"/{command}")
    return page_of(packed(lines, "\n", PAGE_LENGTH_MAX), number, command)


@dataclass(frozen=True)
class CommandInfo:
    name: str
    role: Role
    usage: str
    summary: str


def command(role: Role = Role.PLAYER, *, name: str = "", usage: str = "") -> Callable[[Method], Method]:
    """Makes a method a command. It takes the `Caller` and the typed words, and returns the answer.

    The first line of its docstring is its help. Unless they are given, its name is the method's, and its
    usage comes from its parameters.
    """
    least_role = Role(role)

    def mark(method: Method) -> Method:
        summary = (inspect.getdoc(method) or "").partition("\n")[0].removesuffix(".")
        words = map(_word_for, list(inspect.signature(method).parameters.values())[2:])
        title = (name or method.__name__).lower()
        vars(method)["command"] = CommandInfo(
            title, least_role, usage or " ".join(words), summary[:1].lower() + summary[1:]
        )
        return method

    return mark


def commands_of(plugin: object) -> list[tuple[CommandInfo, Callable[..., Any]]]:
    members = {name: member for kind in reversed(type(plugin).__mro__) for name, member in vars(kind).items()}
    infos = {name: getattr(member, "command", None) for name, member in members.items()}
    return [(info, getattr(plugin, name)) for name, info in infos.items() if isinstance(info, CommandInfo)]


def _word_for(parameter: inspect.Parameter) -> str:
    is_optional = parameter.default is not parameter.empty or parameter.kind is parameter.VAR_POSITIONAL
    return f"[{parameter.name.upper()}]" if is_optional else parameter.name.upper()
