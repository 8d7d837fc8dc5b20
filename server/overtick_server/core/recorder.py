"""Recorder: gathers the ticks of one match into chunks. Packing and writing them is left to its caller."""

from typing import Final

from overtick.replay.format import CHAT_LINES_MAX, CHUNK_TICKS, MARKS_MAX, Mark, MarkKind
from overtick.replay.tracks import TrackWriter
from overtick.sim.events import Died, FlagMove, FlagMoved
from overtick.sim.kinds import MatchStage
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_server.core.encoded_tick import EncodedEvent, EncodedTick, full_state

_TAIL_TICKS: Final = TICK_RATE // 2  # The last shot is seen to land. The results are up for at least as long.


class RecordedChunk:
    """Its updates and events are the bytes that were encoded for the snapshots, each with its offset."""

    def __init__(self, world: World) -> None:
        self.first_tick: Final = world.tick
        self.ticks = 0
        self.keyframe: Final = [update.data for update in full_state(world)]
        self.updates: Final[list[tuple[int, bytes]]] = []
        self.events: Final[list[tuple[int, bytes]]] = []
        self.tracks: Final[list[TrackWriter]] = []
        self.marks: Final[list[Mark]] = []
        self.chat: Final[list[tuple[int, int, str, str]]] = []


class Recorder:
    """It leaves out the warm-up. The caller takes the chunks that are `ready`."""

    def __init__(self, world: World) -> None:
        self.world: Final = world
        self.ready: list[RecordedChunk] = []
        self.is_finished = False
        self._chunk: RecordedChunk | None = None
        self._tracks: list[TrackWriter | None] = []

    def add_tick(self, encoded: EncodedTick) -> None:
        world, match, chunk = self.world, self.world.match, self._chunk
        if self.is_finished or (match.stage is MatchStage.WARMUP and chunk is None):
            return
        if chunk is None or chunk.ticks == CHUNK_TICKS:
            self._close_chunk()
            chunk = self._chunk = RecordedChunk(world)
            self._tracks = [None] * (ACTOR_MAX + 1)
        else:
            for update in encoded.updates:
                chunk.updates.append((chunk.ticks, update.data))
        for effect in encoded.effects:
            chunk.events.append((chunk.ticks, effect.data))
        for event in encoded.events:
            if not event.is_for_side:
                _add_event(chunk, event)
        self._add_samples(chunk)
        chunk.ticks += 1
        if match.stage is MatchStage.OVER and world.tick >= match.ends_tick + _TAIL_TICKS:
            self.finish()

    def add_chat(self, actor: int, name: str, text: str) -> None:
        chunk = self._chunk
        if chunk is not None and len(chunk.chat) < CHAT_LINES_MAX:
            chunk.chat.append((chunk.ticks - 1, actor, name, text))

    def finish(self) -> None:
        self._close_chunk()
        self.is_finished = True

    def _add_samples(self, chunk: RecordedChunk) -> None:
        world = self.world
        for pawn in world.pawns:
            if not pawn.body.flying:
                actor = pawn.body.entity
                track = self._tracks[actor]
                if track is None or track.first_tick + track.ticks != world.tick:
                    track = self._tracks[actor] = TrackWriter(actor, world.tick)
                    chunk.tracks.append(track)
                track.add(world, pawn)

    def _close_chunk(self) -> None:
        if self._chunk is not None:
            self.ready.append(self._chunk)
        self._chunk = None


def _add_event(chunk: RecordedChunk, encoded: EncodedEvent) -> None:
    event = encoded.event
    chunk.events.append((chunk.ticks, encoded.data[1:]))  # On the wire it is in an array of one.
    if len(chunk.marks) < MARKS_MAX:
        if isinstance(event, Died) and event.killer != 0 and event.killer != event.actor:
            chunk.marks.append(Mark(chunk.ticks, MarkKind.KILL, event.killer))
        elif isinstance(event, FlagMoved) and event.move is FlagMove.CAPTURED:
            chunk.marks.append(Mark(chunk.ticks, MarkKind.CAPTURE, event.actor))
