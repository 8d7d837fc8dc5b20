"""Snapshot filter: takes out of one client's snapshots all that would tell where a hidden enemy is."""

from typing import Final

from overtick.protocol.payloads import join_effects
from overtick.protocol.poses import withheld_pose
from overtick.protocol.sounds import encode_sound
from overtick.sim.components import Body
from overtick.sim.events import Bounced, Died, Event, Exploded, Teleported
from overtick.sim.kinds import Team
from overtick.sim.projectiles import owner_of, restarted
from overtick.sim.registry import ACTOR_MAX, FIRST_PROJECTILE
from overtick.sim.replicated import ItemRespawn, Projectile
from overtick.sim.world import World
from overtick_server.core.encoded_tick import EncodedEvent, EncodedTick, EncodedUpdate
from overtick_server.core.fog.noises import Noise
from overtick_server.core.fog.sight import Sight

# An actor's pose is sent in these ticks after it is revealed or withheld, to outlast a burst of loss.
_ANNOUNCED_AGES: Final = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16
_ANNOUNCED_TICKS: Final = 16
_SOUNDS_MAX: Final = 8


class SnapshotFilter:
    """Call `look_through` in each tick, before the rest. Until then it hides nothing."""

    def __init__(self, world: World, actor: int) -> None:
        self.actor: Final = actor
        self.hidden: Final = [False] * (ACTOR_MAX + 1)
        self.side = Team.RED  # The team whose sight a spectator shares: the last that they played on.
        self.subject = 0  # The player whose sight a spectator shares where there are no teams.
        self.is_filtering = False
        self._world: Final = world
        self._sights: list[Sight] = []
        self._version = 0
        self._changed_ticks: Final[dict[int, int]] = {}  # By actor, for those who changed lately.
        self._withheld_poses: Final[dict[int, bytes]] = {}
        self._withheld: Final[set[int]] = set()  # Projectiles and items.
        self._released: list[EncodedUpdate] = []
        self._shown_projectiles: Final[set[int]] = set()

    def look_through(self, sights: list[Sight] | None) -> None:
        """What all these sights hide is hidden. None shows everything."""
        if sights is None:
            if self.is_filtering:
                self.is_filtering, self._sights = False, []
                self._refresh()
            return
        version = 0
        for sight in sights:
            version += sight.version
        is_same = len(sights) > 0 and version == self._version and sights == self._sights
        if not is_same:
            self.is_filtering, self._sights, self._version = True, sights, version
            self._refresh()

    def announcements(self, poses: dict[int, bytes]) -> list[bytes]:
        """The poses that tell of actors who were lately revealed or withheld."""
        tick, announced = self._world.tick, list[bytes]()
        if self._changed_ticks:
            for actor, changed_tick in list(self._changed_ticks.items()):
                age = tick - changed_tick
                if age > _ANNOUNCED_TICKS:
                    del self._changed_ticks[actor]
                elif _ANNOUNCED_AGES >> age & 1 and actor in poses:
                    announced.append(self._withheld_poses[actor] if self.hidden[actor] else poses[actor])
        return announced

    def updates(self, updates: list[EncodedUpdate]) -> list[EncodedUpdate]:
        if not updates and not self._released:
            return updates
        passed, self._released = self._released, []
        for update in updates:
            entity = update.entity
            if update.kind is not Projectile and update.kind is not ItemRespawn:
                passed.append(update)
            elif update.is_removal:
                was_unknown = entity in self._withheld or self._is_unknown_projectile(entity)
                self._withheld.discard(entity)
                if update.kind is ItemRespawn or not was_unknown:
                    passed.append(update)
            elif entity not in self._shown_projectiles and self._hides_thing(entity):
                self._withheld.add(entity)
            else:
                self._note_shown(entity)
                passed.append(update)
        return passed

    def event(self, encoded: EncodedEvent) -> bytes:
        event = encoded.event
        is_hidden = isinstance(event, Died) and self.hidden[event.actor] and event.killer != self.actor
        return encoded.without_place() if is_hidden else encoded.data

    def effects(self, encoded: EncodedTick) -> bytes:
        if not self.is_filtering or not encoded.effects:
            return encoded.all_effects
        shown: list[bytes] = []
        for effect in encoded.effects:
            if not self.hidden[effect.actor] or self._is_seen_anyway(effect.event):
                shown.append(
                    effect.without_victim(self._world) if self.hidden[effect.victim] else effect.data
                )
        return join_effects(shown)

    def sounds(self, noises: list[Noise], listener: Body) -> bytes:
        at, bits, count = listener.position, 0, 0
        for noise in noises:
            if self.hidden[noise.actor] and count < _SOUNDS_MAX:
                east, north, up = noise.place.x - at.x, noise.place.y - at.y, noise.place.z - at.z
                is_audible = east * east + north * north + up * up < noise.reach * noise.reach
                if is_audible and (noise.event is None or not self._is_seen_anyway(noise.event)):
                    bits, count = bits << 16 | encode_sound(noise.sound, east, north, up), count + 1
        return bits.to_bytes(2 * count, "big") if count else b""

    def end_tick(self, updates: list[EncodedUpdate]) -> None:
        """Forgets the projectiles that have gone. Their blasts were needed until now."""
        for update in updates:
            if update.is_removal and update.kind is Projectile:
                self._shown_projectiles.discard(update.entity)

    def _is_seen_anyway(self, event: Event) -> bool:
        """Whether an event of a hidden actor goes to the client as it is."""
        if isinstance(event, Exploded):
            return event.projectile in self._shown_projectiles
        if isinstance(event, Bounced):
            paths = [self._world.projectiles.get(entity) for entity in self._shown_projectiles]
            return any(path is not None and path.origin == event.position for path in paths)
        if isinstance(event, Died):
            return event.killer == self.actor
        return isinstance(event, Teleported) and self._changed_ticks.get(event.actor) == self._world.tick

    def _is_unknown_projectile(self, entity: int) -> bool:
        """One that hit something in the tick of its launch was never withheld, and never shown either."""
        is_projectile = entity >= FIRST_PROJECTILE
        return is_projectile and entity not in self._shown_projectiles and self.hidden[owner_of(entity)]

    def _hides_thing(self, entity: int) -> bool:
        for sight in self._sights:
            if entity not in sight.things:
                return False
        return len(self._sights) > 0

    def _note_shown(self, entity: int) -> None:
        self._withheld.discard(entity)
        if entity >= FIRST_PROJECTILE:
            self._shown_projectiles.add(entity)

    def _refresh(self) -> None:
        world, sights = self._world, self._sights
        if len(sights) == 1:
            for actor in sights[0].changed_since(self.hidden):
                self._flip(actor)
        else:
            for actor in range(1, ACTOR_MAX + 1):
                if self.hidden[actor] != self._is_hidden_from_all(actor):
                    self._flip(actor)
        for entity in [entity for entity in self._withheld if not self._hides_thing(entity)]:
            path = world.projectiles.get(entity)
            if path is not None:  # Its whole path would show where it was fired from.
                self._note_shown(entity)
                self._released.append(EncodedUpdate((entity, Projectile), restarted(path, world.tick - 1)))
            elif entity < FIRST_PROJECTILE:
                self._note_shown(entity)
                self._released.append(EncodedUpdate((entity, ItemRespawn), world.taken.get(entity)))

    def _is_hidden_from_all(self, actor: int) -> bool:
        if not self._sights:
            body = (
                self._world.bodies.get(actor) if self.is_filtering and actor in self._world.players else None
            )
            return body is not None and not body.flying and self._world.team_of(actor) is not self.side
        return all(sight.hidden[actor] for sight in self._sights)

    def _flip(self, actor: int) -> None:
        self.hidden[actor] = not self.hidden[actor]
        self._changed_ticks[actor] = self._world.tick
        if self.hidden[actor]:
            self._withheld_poses[actor] = withheld_pose(self._world.bodies[actor])
