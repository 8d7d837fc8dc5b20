"""The child process: a map's text on standard input, its bakes pickled on standard output."""

import os
import pickle
import sys

from overtick.maps.load import load_level
from overtick_client.render.bake.lighting import bakes

for baked in bakes(load_level("baking", sys.stdin.buffer.read())):
    pickle.dump(baked, sys.stdout.buffer)
    sys.stdout.flush()
    if hasattr(os, "nice"):
        os.nice(5)  # With a draft on the screen, the game matters more.
