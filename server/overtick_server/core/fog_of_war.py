"""Fog of war: decides through whose eyes each client looks, and keeps their snapshot filters current."""

from typing import Final

from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import DT
from overtick_server.core.fog.noises import Noise, Noises
from overtick_server.core.fog.occluders import Occluders
from overtick_server.core.fog.snapshot_filter import SnapshotFilter
from overtick_server.core.fog.visibility import Visibility
from overtick_server.core.instance import MatchInstance
from overtick_server.core.slot import ClientSlot

_BOT_DELAY_S: Final = 0.05  # Whoever follows a bot sees it in the past, so it needs next to no margin.


class FogOfWar:
    """The fog of one match. If it `holds_spectators`, they see no more than one side does."""

    def __init__(self, instance: MatchInstance, occluders: Occluders, holds_spectators: bool) -> None:
        self.noises: list[Noise] = []  # Those of the last tick.
        self._instance: Final = instance
        self._world: Final = instance.world
        self._holds_spectators: Final = holds_spectators
        self._visibility: Final = Visibility(
            instance.world, instance.simulation.map_logic.entities, occluders
        )
        self._noises: Final = Noises(instance.world)

    def update(self, slots: list[ClientSlot]) -> None:
        """Call it after each tick, before the snapshots are built."""
        world, instance = self._world, self._instance
        visibility = self._visibility
        is_lifted = world.match.stage is MatchStage.OVER
        playing: list[SnapshotFilter] = []
        watching: list[tuple[SnapshotFilter, list[int] | None]] = []
        for slot in slots:
            snapshots = slot.snapshots
            if snapshots is None:
                continue
            if is_lifted or snapshots.pawn.body.flying:
                eyes = None if is_lifted else self._eyes_of(snapshots.filter, snapshots.viewer)
                watching.append((snapshots.filter, eyes))
                for actor in eyes or []:
                    visibility.want(actor, _BOT_DELAY_S)
            else:
                visibility.want(
                    slot.actor, slot.link.delay_s(max(0, slot.queue.newest_tick - world.tick) * DT)
                )
                playing.append(snapshots.filter)
        visibility.update(instance.changed, instance.events)
        for client in playing:
            client.look_with(visibility.sight(client.actor))
        for client, eyes in watching:
            client.look_through(None if eyes is None else [visibility.sight(actor) for actor in eyes])
        self.noises = self._noises.of_tick(instance.events)

    def _eyes_of(self, client: SnapshotFilter, followed: int) -> list[int] | None:
        """The players whose sight a client that is out of play gets, or None if it sees everything."""
        world, actor = self._world, client.actor
        team = world.team_of(actor)
        if team is not Team.SPECTATOR:
            client.side = team
        elif not self._holds_spectators:
            return None
        playing = [other for other in world.players if not world.bodies[other].flying]
        if world.traits.teams:
            return [other for other in playing if world.team_of(other) is client.side]
        # Only a player in sight can be followed next, or a quick round of them all would show everyone.
        if followed in playing and not client.hidden[followed]:
            client.subject = followed
        return [client.subject] if client.subject in playing else playing[:1]
