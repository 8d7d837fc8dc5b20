"""The child process: a map's text on standard input, its bake on standard output."""

import os
import sys

from overtick.maps.load import load_level
from overtick_client.render.bake.lighting import bake

if sys.platform != "win32":
    os.nice(5)
sys.stdout.buffer.write(bake(load_level("baking", sys.stdin.buffer.read())).to_bytes())
