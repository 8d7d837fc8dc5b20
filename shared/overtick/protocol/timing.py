"""Limits on how far a client runs ahead of the server. Both ends take theirs from here."""

from typing import Final

# The most that a client aims to run ahead of the snapshots it receives. It allows a round trip of 1.5 s.
LEAD_TICKS_MAX: Final = 192
# The most that a client can really be ahead, between two corrections of its clock. The client can replay this
# many ticks and the server queues commands for as many, so a client still plays when its latency suddenly
# drops.
AHEAD_TICKS_MAX: Final = LEAD_TICKS_MAX + 64
# Protocol 1 promises only this much: an older server ignores commands that arrive more ticks early.
EARLY_TICKS_MAX: Final = 128

# The count of a client's clock jumps wraps here. An epoch less than half of this ahead counts as newer.
EPOCHS: Final = 128
ACK_BITS: Final = 32  # A client acknowledges its newest snapshot, and those of so many ticks before.
