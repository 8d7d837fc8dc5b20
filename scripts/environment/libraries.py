"""Makes the environment, and installs the libraries into it whenever their list has changed."""

import project
from environment.installer import create_environment, install
from environment.lock import lock
from environment.places import FOLDER, LIBRARIES_LOG
from environment.progress import progress

_STAMP = FOLDER / "libraries"


def install_libraries(for_tests: bool) -> None:
    """An install for the tests serves for playing too."""
    with_tests = [*project.LIBRARIES, *project.TEST_LIBRARIES]
    wanted = with_tests if for_tests else project.LIBRARIES
    with lock("libraries", "Waiting for another script to install the libraries"):
        installed = _STAMP.read_text(encoding="utf-8") if _STAMP.exists() else ""
        if installed in (_digest(wanted), _digest(with_tests)):
            return
        with progress("Installing the libraries into .venv"):
            LIBRARIES_LOG.unlink(missing_ok=True)
            if not installed:
                create_environment(LIBRARIES_LOG)
            install(LIBRARIES_LOG, *wanted)
        _STAMP.write_text(_digest(wanted), encoding="utf-8")


def _digest(requirements: list[str]) -> str:
    return project.digest([project.CONSTRAINTS, *requirements])
