"""Writes the shipped maps into assets/maps."""

import argparse
from pathlib import Path

from .catalogue import DESIGNS
from .kit.writer import map_text

MAPS = Path(__file__).parents[2] / "assets" / "maps"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.levels", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(DESIGNS)}; all if none")
    names = parser.parse_args().names or list(DESIGNS)
    if unknown := [name for name in names if name not in DESIGNS]:
        parser.error(f"no map is called {unknown[0]}")
    for name in names:
        path = MAPS / f"{name}.map"
        path.write_text(map_text(DESIGNS[name]()), newline="\n")
        print(path)


main()
