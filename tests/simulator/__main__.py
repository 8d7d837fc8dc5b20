import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])  # The harness is beside this folder.
    from simulator.cli import main

    sys.exit(main())
