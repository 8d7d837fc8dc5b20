"""The constants of the navigation graph: kinds of edge, node flags and special conditions."""

from typing import Final

# The kinds of edge. `steering` has a behaviour for each.
WALK: Final = 0  # A straight walk or swim.
DROP: Final = 1
RUN_JUMP: Final = 2
PAD: Final = 3
TELEPORT: Final = 4
RIDE: Final = 5
DASH: Final = 6  # A timed run past a crusher.
STRAFE_JUMP: Final = 7
ROCKET_JUMP: Final = 8

# The flags of a node.
IN_WATER: Final = 1
ON_MOVER: Final = 2  # The node is on a mover, so it exists only while the mover is there.
PORTAL: Final = 4  # The node is in a jump pad or a teleporter, where nobody can stay.
CAN_RETURN: Final = 8  # A spawn point can be reached from the node, so it is no trap.

# The conditions that are not about a mover. Any other is an index into `NavGraph.conditions`.
ALWAYS: Final = -1
HAS_LAUNCHER: Final = 0  # The condition of every rocket jump. It has no mover, and needs LAUNCHER_KEY.
LAUNCHER_KEY: Final = 8  # The rocket launcher counts as a key, with the bit after the three real keys'.
