"""One client's snapshots: what it is owed, what it has acknowledged, and what fits."""

from typing import Final

from overtick.net.wire import PAYLOAD_BYTES_MAX
from overtick.protocol.codec import EXACT
from overtick.protocol.payloads import EVERYONE
from overtick.protocol.player_state import FIELD_COUNT, read_state
from overtick.sim.world import World
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.encoded_tick import EncodedTick, EncodedUpdate, all_postings
from overtick_server.core.interest import InterestManager

NEWS_WAITING_MAX: Final = 256  # Past this, the oldest is given up.
_NEWS_BYTES_MAX: Final = 180
_COMPONENTS_BYTES_MAX: Final = 320
_FRAMING_BYTES: Final = 48  # The most that the fixed fields and array headers take.
_FRAMING_BYTES_USUAL: Final = 20
_INTEGER_BYTES_MAX: Final = 9
_CREDIT_BYTES_MAX: Final = 512
_ACK_WINDOW_TICKS: Final = 256


def budget_bytes(players: int) -> int:
    """The mean size of a snapshot: with the transport's bytes, 24 kB/s for 16 players and 62 for 64."""
    return min(PAYLOAD_BYTES_MAX, 60 + 25 * max(players, 16) // 4)


class _UnackedUpdate:
    def __init__(self, posting: EncodedUpdate, urgent: bool) -> None:
        self.posting: Final = posting
        self.urgent: Final = urgent
        self.due_tick = 0


class SnapshotBuilder:
    def __init__(self, world: World, actor: int) -> None:
        self.viewer = actor  # Whose surroundings matter; a spectator follows someone else.
        self._world: Final = world
        self._actor: Final = actor
        self._acked_tick = 0
        self._state = read_state(world, actor)
        self._changes: Final = [(1 << FIELD_COUNT) - 1]  # A mask of fields for each unacknowledged tick.
        self._debts: Final[dict[int, _UnackedUpdate]] = {}
        self._carried: Final[
            dict[int, list[_UnackedUpdate]]
        ] = {}  # By the tick of the snapshot that they went in.
        self._news: list[bytes] = []
        self._event_index = 0
        self._credit_bytes = 0
        self._complete = False
        self._owe(all_postings(world))

    def acknowledge(self, tick: int, bits: int, event_count: int) -> None:
        if tick > self._world.tick:
            return
        self._acked_tick = max(self._acked_tick, tick)
        if event_count > self._event_index and self._news:
            self._drop_news(min(event_count - self._event_index, len(self._news)))
        if self._carried:
            for sent_tick in [
                sent for sent in self._carried if 0 <= tick - sent < 32 and bits >> (tick - sent) & 1
            ]:
                for debt in self._carried.pop(sent_tick):
                    if self._debts.get(debt.posting.number) is debt:
                        del self._debts[debt.posting.number]

    def snapshot(
        self, bulletin: EncodedTick, relevance: InterestManager, queue: CommandQueue, round_trip_ticks: int
    ) -> bytes:
        """The fields of `payloads.Snapshot`, in its order, less the empty ones at the end."""
        world, tick = self._world, self._world.tick
        self._owe(bulletin.postings)
        for telegram in bulletin.telegrams:
            is_reader = not telegram.readers or self._actor in telegram.readers
            # A map can repeat a hint faster than it is acknowledged, and other news would wait behind it.
            if is_reader and not (telegram.is_hint and telegram.data in self._news):
                self._news.append(telegram.data)
        if len(self._news) > NEWS_WAITING_MAX:
            self._drop_news(len(self._news) - NEWS_WAITING_MAX)

        fields, values = self._own_changes()
        room = PAYLOAD_BYTES_MAX - _FRAMING_BYTES - len(values) * _INTEGER_BYTES_MAX
        news = self._first_news()
        room -= _size(news)
        components = self._due_components(
            min(room, _COMPONENTS_BYTES_MAX) if news else _COMPONENTS_BYTES_MAX * 2, round_trip_ticks
        )
        room -= _size(components)
        effects = bulletin.effects if len(bulletin.effects) <= room // 2 else b""

        self._credit_bytes += budget_bytes(len(world.players))
        spent = _FRAMING_BYTES_USUAL + len(values) * 4 + _size(news) + _size(components) + len(effects)
        viewer = self.viewer if self.viewer in world.bodies else self._actor
        poses = relevance.choose(self._actor, viewer, self._credit_bytes - spent, room - len(effects))

        early = queue.early_ticks
        queue.early_ticks = None
        snapshot: list[object] = [
            tick,
            max(0, queue.epoch),
            _bounded(queue.newest_tick - tick),
            None if early is None else _bounded(early),
            self._complete,
            fields,
            values,
            poses,
        ]
        if effects or components or news:
            snapshot.append(effects)
        if components or news:
            snapshot.append(components)
        if news:
            snapshot.extend([self._event_index, news])
        payload: bytes = EXACT.pack(snapshot)
        self._credit_bytes = max(
            -_CREDIT_BYTES_MAX * 16, min(_CREDIT_BYTES_MAX, self._credit_bytes - len(payload))
        )
        return payload

    def _own_changes(self) -> tuple[int, list[int]]:
        """The fields that have changed since the newest snapshot that the client is known to have."""
        state = read_state(self._world, self._actor)
        fields = 0
        for index in range(FIELD_COUNT):
            if state[index] != self._state[index]:
                fields |= 1 << index
        self._state, changes = state, self._changes
        changes.append(fields)
        while len(changes) > max(1, self._world.tick - self._acked_tick):
            changes.pop(0)
        if len(changes) > _ACK_WINDOW_TICKS:
            oldest = changes.pop(0)
            changes[0] |= oldest
        for earlier in changes:
            fields |= earlier
        return fields, [state[index] for index in range(FIELD_COUNT) if fields >> index & 1]

    def _owe(self, postings: list[EncodedUpdate]) -> None:
        for posting in postings:
            self._debts[posting.number] = _UnackedUpdate(
                posting, posting.predictor in (self._actor, EVERYONE)
            )

    def _due_components(self, room_bytes: int, round_trip_ticks: int) -> list[bytes]:
        """What prediction needs goes every time; the rest again only once its acknowledgement is overdue."""
        tick = self._world.tick
        self._complete = True
        self._carried.pop(tick - _ACK_WINDOW_TICKS, None)
        carried: list[_UnackedUpdate] = []
        for debt in self._debts.values():
            size = len(debt.posting.data) + 2
            if debt.due_tick <= tick and size <= room_bytes:
                room_bytes -= size
                carried.append(debt)
                debt.due_tick = tick + 1 if debt.urgent else tick + round_trip_ticks + 6
            elif debt.urgent:
                self._complete = False
        if carried:
            self._carried[tick] = carried
        if not self._complete:
            for debt in carried:  # To the back, so that those which did not fit go next.
                self._debts[debt.posting.number] = self._debts.pop(debt.posting.number)
        return [debt.posting.data for debt in carried]

    def _first_news(self) -> list[bytes]:
        news: list[bytes] = []
        size = 0
        for data in self._news:
            size += len(data) + 2
            if news and size > _NEWS_BYTES_MAX:
                break
            news.append(data)
        return news

    def _drop_news(self, count: int) -> None:
        self._news = self._news[count:]
        self._event_index += count


def _size(parts: list[bytes]) -> int:
    size = 0
    for part in parts:
        size += len(part) + 3
    return size


def _bounded(ticks: int) -> int:
    return max(-4096, min(4096, ticks))
