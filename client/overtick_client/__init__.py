"""The game that players run."""

import os

# NumPy reads this when it is imported. Its threads would spin between a frame's small matrix products.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
