"""What the host does with each control message from a client."""

from typing import TYPE_CHECKING

from overtick.protocol.messages import (
    Chat,
    ChooseTeam,
    ClientMessage,
    Follow,
    Loaded,
    Pause,
    Ready,
    Say,
    Vote,
    WantMap,
)
from overtick.text import CHAT_LENGTH_MAX, plain
from overtick_server.core.feed import Feed
from overtick_server.core.lineup import adjust_bots
from overtick_server.core.seat import Seat

if TYPE_CHECKING:
    from overtick_server.core.host import Host


def answer(host: "Host", seat: Seat, message: ClientMessage) -> None:
    referee = host.arena.referee
    match message:
        case Say(text, team_only):
            _relay(host, seat, plain(text, CHAT_LENGTH_MAX), team_only)
        case _ if not seat.actor:
            pass  # A console can only talk.
        case WantMap(tick) if tick == host.first_tick and seat.map_piece is None:
            seat.map_piece = 0
        case Loaded(tick) if tick == host.first_tick and seat.feed is None:
            seat.feed = Feed(host.arena.world, seat.actor)
            referee.arrive(seat.actor)
            adjust_bots(host.arena, host.places)
        case Ready(ready):
            referee.set_ready(seat.actor, ready)
        case ChooseTeam(team):
            referee.choose_team(seat.actor, team)
        case Vote(option) if host.poll is not None:
            host.poll.cast(seat.actor, option)
        case Pause(paused):
            host.set_paused(paused)
        case Follow(actor) if seat.feed is not None:
            seat.feed.viewer = actor if actor and host.arena.world.bodies[seat.actor].flying else seat.actor


def _relay(host: "Host", speaker: Seat, text: str, team_only: bool) -> None:
    if not text or not host.hooks.said(speaker, text):
        return
    world = host.arena.world
    for seat in host.players():
        if not team_only or world.team_of(seat.actor) is world.team_of(speaker.actor):
            host.send(seat, Chat(text, speaker.actor, speaker.name, team_only))
