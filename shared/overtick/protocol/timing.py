"""Limits on how far a client runs ahead of the server. Both ends take theirs from here."""

from typing import Final

# How far ahead of the snapshots that it receives a client aims to be: a round trip of 1.5 s.
LEAD_TICKS_MAX: Final = 192
# How far ahead it may then really be, between two corrections of its clock. The client replays this many
# ticks, and the server holds commands for as many, so a link that suddenly gets quick locks nobody out.
AHEAD_TICKS_MAX: Final = LEAD_TICKS_MAX + 64
# All that protocol 1 promises: an older server ignores commands that would have to wait longer than this.
EARLY_TICKS_MAX: Final = 128

EPOCHS: Final = 128  # The count of a client's clock jumps wraps here. Up to half of this ahead is newer.
