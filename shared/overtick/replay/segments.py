"""Segments: the chunks of a recording, decoded when they are first needed."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from overtick.net.wire import MalformedError
from overtick.protocol.codec import COARSE, EXACT
from overtick.protocol.payloads import ComponentUpdate
from overtick.replay.format import CHUNK_TICKS, Chunk, Entry, Offset, Track
from overtick.replay.reader import Recording
from overtick.replay.tracks import TrackReader
from overtick.sim.events import AnyEffect, AnyReliableEvent, Event
from overtick.sim.kinds import TICK_MAX
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.replicated import Projectile

_SEGMENTS_KEPT = 3


class _Keyframe(Struct, array_like=True):
    components: list[ComponentUpdate]


class _Updates(Struct, array_like=True):
    updates: list[tuple[Offset, ComponentUpdate]]


class _Events(Struct, array_like=True):
    events: list[tuple[Offset, AnyEffect | AnyReliableEvent]]


class Flight(Struct):
    """A projectile that follows one path from `first_tick` until before `end_tick`."""

    entity: int
    path: Projectile
    first_tick: int
    end_tick: int = TICK_MAX


class Segment:
    """Times are ticks here, not offsets. `updates` starts with the keyframe, and leaves out the `flights`."""

    def __init__(self, entry: Entry, chunk: Chunk) -> None:
        if sum(track.ticks for track in chunk.tracks) > ACTOR_MAX * CHUNK_TICKS:
            raise MalformedError("too many samples")
        first = self.first_tick = entry.first_tick
        self.events = [(first + at, event) for at, event in COARSE.decode(chunk.events, _Events).events]
        self.chat = [(first + at, actor, name, text) for at, actor, name, text in chunk.chat]
        self.updates: list[tuple[int, ComponentUpdate]] = []
        self.flights: list[Flight] = []
        self.tracks: dict[int, list[Track]] = {}
        self._readers: dict[tuple[int, int], TrackReader] = {}
        for track in chunk.tracks:
            self.tracks.setdefault(track.actor, []).append(track)
        keyframe = [(0, update) for update in EXACT.decode(chunk.keyframe, _Keyframe).components]
        flying: dict[int, Flight] = {}
        for at, update in keyframe + EXACT.decode(chunk.updates, _Updates).updates:
            if update.key[1] is not Projectile:
                self.updates.append((first + at, update))
                continue
            if earlier := flying.pop(update.entity, None):
                earlier.end_tick = first + at
            if isinstance(update.component, Projectile):
                flying[update.entity] = Flight(update.entity, update.component, first + at)
                self.flights.append(flying[update.entity])

    def track(self, actor: int, tick: int) -> TrackReader | None:
        for number, track in enumerate(self.tracks.get(actor, ())):
            if 0 <= tick - self.first_tick - track.offset < track.ticks:
                key, first_tick = (actor, number), self.first_tick + track.offset
                if key not in self._readers:
                    self._readers[key] = TrackReader(actor, first_tick, track.ticks, track.samples)
                return self._readers[key]
        return None


class Segments:
    """Every method raises UserError if the part of the file that it needs is damaged."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._numbered = lru_cache(_SEGMENTS_KEPT)(self._decode)

    def at(self, tick: int) -> Segment:
        return self._numbered(self.recording.chunk_number(tick))

    def between(self, first_tick: int, last_tick: int) -> Iterator[Segment]:
        first, last = self.recording.chunk_number(first_tick), self.recording.chunk_number(last_tick)
        return map(self._numbered, range(first, last + 1))

    def events(self, after_tick: int, last_tick: int) -> Iterator[tuple[int, Event]]:
        for segment in self.between(after_tick + 1, last_tick) if after_tick < last_tick else ():
            yield from ((tick, event) for tick, event in segment.events if after_tick < tick <= last_tick)

    def track(self, actor: int, tick: int) -> TrackReader | None:
        try:
            return self.at(tick).track(actor, tick)
        except MalformedError as error:
            raise self.recording.damaged(f"it has {error}") from error

    def _decode(self, number: int) -> Segment:
        try:
            return Segment(self.recording.entries[number], self.recording.chunk(number))
        except MalformedError as error:
            raise self.recording.damaged(f"it has {error}") from error
