"""The constants of the navigation graph: kinds of edge, node flags and special conditions."""

from typing import Final

# Kinds of link. Each has a pilot in `pilots`.
WALK: Final = 0  # Or swim.
DROP: Final = 1
RUN_JUMP: Final = 2
PAD: Final = 3
TELEPORT: Final = 4
RIDE: Final = 5
DASH: Final = 6  # Past a crusher.
STRAFE_JUMP: Final = 7
ROCKET_JUMP: Final = 8  # A rocket jump.

# What a node is, as bits.
IN_WATER: Final = 1
ON_MOVER: Final = 2  # On a mover, so it is there only while the mover is.
PORTAL: Final = 4  # A jump pad or a teleporter, which nobody stays on.
CAN_RETURN: Final = 8  # A spawn point can be got to from it, so it is no trap.

ALWAYS: Final = -1
HAS_LAUNCHER: Final = 0  # The gate of every rocket jump. It has no mover, and its key is the launcher.
LAUNCHER_KEY: Final = 8
