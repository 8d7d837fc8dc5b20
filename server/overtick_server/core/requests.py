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
from overtick_server.core.lineup import adjust_bots
from overtick_server.core.slot import ClientSlot
from overtick_server.core.snapshot_builder import SnapshotBuilder

if TYPE_CHECKING:
    from overtick_server.core.host import Host


def answer(host: "Host", slot: ClientSlot, message: ClientMessage) -> None:
    controller = host.instance.controller
    match message:
        case Say(text, team_only):
            _relay(host, slot, plain(text, CHAT_LENGTH_MAX), team_only)
        case _ if not slot.actor:
            pass  # A console can only talk.
        case WantMap(tick) if tick == host.first_tick and slot.map_piece is None:
            slot.map_piece = 0
        case Loaded(tick) if tick == host.first_tick and slot.snapshots is None:
            slot.snapshots = SnapshotBuilder(host.instance.world, slot.actor)
            controller.arrive(slot.actor)
            adjust_bots(host.instance, host.slot_config)
        case Ready(ready):
            controller.set_ready(slot.actor, ready)
        case ChooseTeam(team):
            controller.choose_team(slot.actor, team)
        case Vote(option) if host.poll is not None:
            host.poll.cast(slot.actor, option)
        case Pause(paused):
            host.set_paused(paused)
        case Follow(actor) if slot.snapshots is not None:
            slot.snapshots.viewer = (
                actor if actor and host.instance.world.bodies[slot.actor].flying else slot.actor
            )


def _relay(host: "Host", speaker: ClientSlot, text: str, team_only: bool) -> None:
    if not text or not host.hooks.said(speaker, text):
        return
    world = host.instance.world
    for slot in host.players():
        if not team_only or world.team_of(slot.actor) is world.team_of(speaker.actor):
            host.send(slot, Chat(text, speaker.actor, speaker.name, team_only))
