"""Delta compression: writes the fields of a player's state that their client has not acknowledged."""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from overtick.protocol.packing import pack_array_header, pack_int
from overtick.protocol.player_state import FIELD_COUNT, SPEED, read_state_into
from overtick.sim.components import Pawn


class StateDelta:
    def __init__(self, pawn: Pawn, tick: int) -> None:
        self.acked_tick: i64 = 0
        self._pawn: Final = pawn
        self._sent: Final = vec[i64]([0] * FIELD_COUNT)
        self._changed_ticks: Final = vec[i64]([tick + 1] * FIELD_COUNT)
        # A bit for each field; the others need no look. The speed is sent only once it has been changed.
        self._unacked: i64 = (1 << SPEED) - 1

    def write(self, out: BytesWriter, tick: i64, state: vec[i64]) -> None:
        """Writes a snapshot's `own_fields` and `own_values`. `state` is scratch space, shared by all."""
        read_state_into(state, self._pawn)
        sent, changed_ticks = self._sent, self._changed_ticks
        fields: i64 = 0
        count: i64 = 0
        for index in range(i64(FIELD_COUNT)):
            if state[index] != sent[index]:
                sent[index], changed_ticks[index] = state[index], tick
            elif not (self._unacked >> index & 1 and changed_ticks[index] > self.acked_tick):
                continue
            fields, count = fields | 1 << index, count + 1
        self._unacked = fields
        pack_int(out, fields)
        pack_array_header(out, count)
        for index in range(i64(FIELD_COUNT)):
            if fields >> index & 1:
                pack_int(out, state[index])
