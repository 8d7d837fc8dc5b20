"""Command arguments: turns the words that someone typed into a player, or a map and a mode."""

from overtick.errors import UserError
from overtick.files.typed import convert
from overtick_server.config import RotationEntry
from overtick_server.core.host import Host
from overtick_server.core.slot import ClientSlot


def find_player(host: Host, word: str) -> ClientSlot:
    """Finds a player by #number, by name, or by a part of the name that only one person has."""
    slots, wanted = host.players(), word.casefold()
    found = (
        [slot for slot in slots if f"#{slot.actor}" == wanted]
        or [slot for slot in slots if slot.name.casefold() == wanted]
        or [slot for slot in slots if wanted and wanted in slot.name.casefold()]
    )
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"#{slot.actor} {slot.name}" for slot in (found or slots)[:8]) or "no one"
    raise UserError(f"'{word}' names {len(found) or 'no'} people here. Choose from: {choices}.")


def as_rotation_entry(name: str, mode: str) -> RotationEntry:
    return convert({"map": name, "mode": mode}, RotationEntry) if mode else RotationEntry(name)
