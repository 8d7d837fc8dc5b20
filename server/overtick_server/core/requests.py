"""Client requests: the control messages by which a player loads the map, picks a team, votes or signals."""

from overtick.geom.angles import direction
from overtick.protocol import messages
from overtick.sim.events import Signalled
from overtick.sim.kinds import Signal, Team
from overtick.sim.units import ticks
from overtick.sim.world import World
from overtick_server.core.instance import MatchInstance
from overtick_server.core.poll import Poll
from overtick_server.core.slot import ClientSlot

SIGNAL_EVERY_TICKS = ticks(1)
_PING_REACH = 8192.0


def apply_request(
    message: messages.ClientMessage, slot: ClientSlot, instance: MatchInstance, poll: Poll | None
) -> None:
    """Ignores a request that no longer applies, such as one that was meant for the previous map."""
    world = instance.world
    match message:
        case messages.WantMap(tick) if tick == instance.first_tick:
            slot.downloads.start_map()
        case messages.Ready(ready):
            instance.controller.set_ready(slot.actor, ready)
        case messages.ChooseTeam(team):
            instance.controller.choose_team(slot.actor, team)
        case messages.Vote(option) if poll is not None:
            poll.cast(slot.actor, option)
        case messages.Follow(actor) if slot.snapshots is not None:
            is_spectator = world.bodies[slot.actor].flying
            slot.snapshots.viewer = actor if actor and is_spectator else slot.actor
        case messages.SendSignal(signal) if world.tick >= slot.signal_tick:
            slot.signal_tick = world.tick + SIGNAL_EVERY_TICKS
            _signal(world, slot.actor, signal)
        case messages.WantReplay():
            slot.downloads.start_replay()
        case messages.Resume(savepoint) if slot.connection.is_local:
            instance.controller.mode.resume(savepoint)


def _signal(world: World, actor: int, signal: Signal) -> None:
    """The ray ignores players, so a ping finds nobody whom the fog hides. A flying player could scout."""
    body = world.bodies[actor]
    if body.flying or world.team_of(actor) is Team.SPECTATOR:
        return
    eye = body.eye()
    aimed = world.space.ray(eye, eye.along(direction(body.yaw, body.pitch), _PING_REACH)).end
    is_aimed = signal is Signal.PING or signal is Signal.ATTACK
    world.events.append(Signalled(actor, signal, aimed if is_aimed else body.position))
