"""Finding the player or the mode that someone typed."""

from overtick.errors import UserError
from overtick.files.typed import convert
from overtick_server.config import Stop
from overtick_server.core.host import Host
from overtick_server.core.seat import Seat


def find_player(host: Host, word: str) -> Seat:
    """By #number, by name, or by a part of the name that fits one person only."""
    seats, wanted = host.players(), word.casefold()
    found = (
        [seat for seat in seats if f"#{seat.actor}" == wanted]
        or [seat for seat in seats if seat.name.casefold() == wanted]
        or [seat for seat in seats if wanted and wanted in seat.name.casefold()]
    )
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"#{seat.actor} {seat.name}" for seat in (found or seats)[:8]) or "no one"
    raise UserError(f"'{word}' names {len(found) or 'no'} people here. Choose from: {choices}.")


def as_stop(name: str, mode: str) -> Stop:
    return convert({"map": name, "mode": mode}, Stop) if mode else Stop(name)
