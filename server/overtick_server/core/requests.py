"""Client requests: the control messages by which a player loads the map, picks a team, votes or spectates."""

from overtick.protocol.messages import FOG, ChooseTeam, ClientMessage, Follow, Loaded, Ready, Vote, WantMap
from overtick_server.core.instance import MatchInstance
from overtick_server.core.poll import Poll
from overtick_server.core.roster import SlotConfig, adjust_bots
from overtick_server.core.slot import ClientSlot
from overtick_server.core.snapshot_builder import SnapshotBuilder


def apply_request(
    message: ClientMessage, slot: ClientSlot, instance: MatchInstance, poll: Poll | None, config: SlotConfig
) -> None:
    """Ignores a request that no longer applies, such as one that was meant for the previous map."""
    match message:
        case WantMap(tick) if tick == instance.first_tick and slot.map_piece is None:
            slot.map_piece = 0
        case Loaded(tick) if tick == instance.first_tick and slot.snapshots is None:
            slot.snapshots = SnapshotBuilder(instance.world, slot.actor, FOG in slot.extensions)
            instance.controller.on_map_loaded(slot.actor)
            adjust_bots(instance, config)
        case Ready(ready):
            instance.controller.set_ready(slot.actor, ready)
        case ChooseTeam(team):
            instance.controller.choose_team(slot.actor, team)
        case Vote(option) if poll is not None:
            poll.cast(slot.actor, option)
        case Follow(actor) if slot.snapshots is not None:
            is_spectator = instance.world.bodies[slot.actor].flying
            slot.snapshots.viewer = actor if actor and is_spectator else slot.actor
