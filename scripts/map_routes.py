"""Makes the bots' routes for every shipped map, into assets/routes: python scripts/map_routes.py

Run it after a change to a shipped map, to movement or to navigation. It works with the game that is
installed, which should be compiled and up to date.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import project
from overtick.files.maps import find_map, read_level, shipped_maps
from overtick.sim.modes.catalogue import MODES
from overtick_server.bots.navigation.build import build_navigation
from overtick_server.bots.navigation.encoding import encode
from overtick_server.bots.navigation.store import shipped_path, with_checksum

FOLDER = project.ROOT / "assets/routes"


def routes_of(name: str) -> dict[str, bytes]:
    """Returns each file's name and content. Modes that start from the same points share one."""
    level = read_level(find_map(name))
    modes = {shipped_path(level, mode).name: mode for mode in MODES if mode in level.modes}
    return {
        file: with_checksum(encode(build_navigation(level, mode, lambda _: None)))
        for file, mode in modes.items()
    }


def main() -> None:
    names = shipped_maps()
    made: dict[str, bytes] = {}
    with ProcessPoolExecutor() as pool:
        for name, files in zip(names, pool.map(routes_of, names), strict=True):
            print(name, file=sys.stderr)
            made |= files
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.iterdir():
        old.unlink()
    for file, content in made.items():
        (FOLDER / file).write_bytes(content)


if __name__ == "__main__":
    main()
