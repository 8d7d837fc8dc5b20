"""Snapshot filter: takes out of one client's snapshots all that would tell where a hidden enemy is."""

from typing import Final

from librt.strings import BytesWriter, write_u16_be
from librt.vecs import vec
from mypy_extensions import i64, u8

from overtick.protocol.sounds import encode_sound
from overtick.sim.components import Body
from overtick.sim.events import Bounced, Died, Event, Exploded, Teleported
from overtick.sim.kinds import Team
from overtick.sim.projectiles import owner_of, restarted
from overtick.sim.registry import ACTOR_MAX, FIRST_PROJECTILE
from overtick.sim.replicated import ItemRespawn, Projectile
from overtick.sim.world import World
from overtick_server.core.encoded_tick import EncodedEffect, EncodedEvent, EncodedUpdate
from overtick_server.core.fog.noises import Noise
from overtick_server.core.fog.sight import Sight

# An actor's pose is in these snapshots after it is revealed or withheld, to outlast a burst of loss.
_ANNOUNCED_AGES: Final = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16
_ANNOUNCED_AGE_MAX: Final = 16
SOUNDS_BYTES_MAX: Final = 16
_NO_UPDATES: Final[list[EncodedUpdate]] = []


class SnapshotFilter:
    """Call `look_through` or `look_with` in each tick, before the rest. Until then it hides nothing."""

    def __init__(self, world: World, actor: int) -> None:
        self.actor: Final = actor
        self.hidden: Final = vec[bool]([False] * (ACTOR_MAX + 1))
        self.side = Team.RED  # The team whose sight a spectator shares: the last that they played on.
        self.subject = 0  # The player whose sight a spectator shares where there are no teams.
        self._world: Final = world
        self._is_filtering = False
        self._sights: list[Sight] = []
        self._own_sight: Sight | None = None
        self._version = 0
        self._announced = b""  # The actors who were lately revealed or withheld, a byte each.
        self._ages: Final = vec[u8]([0] * (ACTOR_MAX + 1))  # By actor: the snapshots since then.
        self._withheld: Final[set[int]] = set()  # Projectiles and items.
        self._released = _NO_UPDATES
        self._shown_projectiles: Final[set[int]] = set()

    def look_with(self, sight: Sight) -> None:
        """This is for a player in play. It costs nothing while their sight stays the same."""
        if sight is not self._own_sight:
            self.look_through([sight])
            self._own_sight, self.side = sight, self._world.team_of(self.actor)
        elif sight.version != self._version:
            self._version, self.side = sight.version, self._world.team_of(self.actor)
            self._refresh()

    def look_through(self, sights: list[Sight] | None) -> None:
        """What all these sights hide is hidden. None shows everything."""
        self._own_sight = None
        if sights is None:
            if self._is_filtering:
                self._is_filtering, self._sights = False, []
                self._refresh()
            return
        version = 0
        for sight in sights:
            version += sight.version
        is_same = len(sights) > 0 and version == self._version and sights == self._sights
        if not is_same:
            self._is_filtering, self._sights, self._version = True, sights, version
            self._refresh()

    def take_announcements(self) -> bytes:
        """The actors whose poses this snapshot must hold, as they were lately revealed or withheld."""
        if not self._announced:
            return b""
        due, kept = BytesWriter(), BytesWriter()
        for actor in self._announced:
            age = int(self._ages[actor])
            self._ages[actor] = age + 1
            if _ANNOUNCED_AGES >> age & 1:
                due.append(actor)
            if age < _ANNOUNCED_AGE_MAX:
                kept.append(actor)
        self._announced = kept.getvalue()
        return due.getvalue()

    def take_released(self) -> list[EncodedUpdate]:
        """The updates for withheld things that have now come into sight."""
        released, self._released = self._released, _NO_UPDATES
        return released

    def passes(self, update: EncodedUpdate) -> bool:
        entity = update.entity
        if not update.is_projectile and not update.is_item:
            return True
        if update.is_removal:
            was_unknown = entity in self._withheld or self._is_unknown_projectile(entity)
            self._withheld.discard(entity)
            return update.is_item or not was_unknown
        if entity not in self._shown_projectiles and self._hides_thing(entity):
            self._withheld.add(entity)
            return False
        self._note_shown(entity)
        return True

    def event(self, encoded: EncodedEvent) -> bytes:
        is_hidden = encoded.is_death and self.hidden[encoded.actor] and encoded.attacker != self.actor
        return encoded.without_place() if is_hidden else encoded.data

    def effect(self, effect: EncodedEffect) -> bytes:
        """It is empty if the client must not have it."""
        if self.hidden[effect.actor] and not (effect.may_show_anyway and self._is_seen_anyway(effect.event)):
            return b""
        return effect.without_victim(self._world) if self.hidden[effect.victim] else effect.data

    def sounds(self, noises: list[Noise], listener: Body) -> bytes:
        at, out = listener.position, BytesWriter()
        for noise in noises:
            if self.hidden[noise.actor] and len(out) < SOUNDS_BYTES_MAX:
                east, north, up = noise.place.x - at.x, noise.place.y - at.y, noise.place.z - at.z
                is_audible = east * east + north * north + up * up < noise.reach * noise.reach
                if is_audible and (noise.event is None or not self._is_seen_anyway(noise.event)):
                    write_u16_be(out, encode_sound(noise.sound, east, north, up))
        return out.getvalue()

    def end_tick(self, updates: list[EncodedUpdate]) -> None:
        """Forgets the projectiles that have gone. Their blasts were needed until now."""
        for update in updates:
            if update.is_removal and update.is_projectile:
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
        return (
            isinstance(event, Teleported) and event.actor in self._announced and not self._ages[event.actor]
        )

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
        sights = self._sights
        if len(sights) == 1:
            ours, theirs = self.hidden, sights[0].hidden
            for index in range(i64(ACTOR_MAX + 1)):
                if ours[index] != theirs[index]:
                    self._flip(index)
        else:
            for actor in range(1, ACTOR_MAX + 1):
                if self.hidden[actor] != self._is_hidden_from_all(actor):
                    self._flip(actor)
        if self._withheld:
            self._release()

    def _release(self) -> None:
        world = self._world
        for entity in [entity for entity in self._withheld if not self._hides_thing(entity)]:
            path = world.projectiles.get(entity)
            if path is not None:  # Its whole path would show where it was fired from.
                update = EncodedUpdate((entity, Projectile), restarted(path, world.tick - 1))
            elif entity < FIRST_PROJECTILE:
                update = EncodedUpdate((entity, ItemRespawn), world.taken.get(entity))
            else:
                continue
            self._note_shown(entity)
            self._released = [*self._released, update]

    def _is_hidden_from_all(self, actor: int) -> bool:
        if not self._sights:
            body = (
                self._world.bodies.get(actor) if self._is_filtering and actor in self._world.players else None
            )
            return body is not None and not body.flying and self._world.team_of(actor) is not self.side
        return all(sight.hidden[actor] for sight in self._sights)

    def _flip(self, actor: int) -> None:
        self.hidden[actor] = not self.hidden[actor]
        self._ages[actor] = 0
        if actor not in self._announced:
            self._announced += bytes([actor])
