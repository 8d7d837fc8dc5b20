"""Makes what a first start would otherwise wait for: the renderer's cache for the shipped maps."""

from ctypes.util import find_library
from pathlib import Path

import project
from downloads.libraries import python_with_libraries
from downloads.steps import HERE, BuildError, run, step

# All that the entries depend on. Each entry's name has a hash of its makers, so a gap here only costs time.
_MAKERS = (
    *("shared/overtick/geom/*.py", "shared/overtick/maps/*.py", "shared/overtick/materials/*.py"),
    *("client/overtick_client/render/**/*.py", "client/overtick_client/view/models/*.py"),
    *("client/overtick_client/view/transform.py", "assets/shaders/*"),
)


def premade_cache() -> Path:
    """Returns a cache folder. Its entries hold no code, so they serve every system."""

    def make(home: Path) -> None:
        if not (find_library("EGL") and find_library("GL")):
            raise BuildError("Install these first: libegl1, libgl1, libgl1-mesa-dri.")
        python, environment = python_with_libraries()
        run(python, "-P", HERE / "bake.py", env=environment | {"OVERTICK_HOME": str(home)})
        # The game only logs a bake that fails.
        if len(list(home.glob("cache/light/*"))) != len(maps):
            raise BuildError(f"{home} lacks the light of some of the {len(maps)} shipped maps.")

    maps = sorted(project.ROOT.glob("assets/maps/*.map"))
    makers = [path for pattern in _MAKERS for path in sorted(project.ROOT.glob(pattern))]
    return step("light", [*maps, *makers, HERE / "bake.py"], make) / "cache"
