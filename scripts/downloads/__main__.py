"""The command behind scripts/build."""

import argparse
import platform
import sys

from downloads.archive import build
from downloads.linux import LINUX
from downloads.steps import BuildError, require
from downloads.windows import WINDOWS

SYSTEMS = {system.name: system for system in (LINUX, WINDOWS)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/build", description="Builds downloads into dist.")
    parser.add_argument("systems", nargs="+", choices=SYSTEMS)
    systems = [SYSTEMS[name] for name in parser.parse_args().systems]
    try:
        if (sys.platform, platform.machine()) != ("linux", "x86_64"):
            raise BuildError("The downloads are built on Linux, on x86-64.")
        programs = {program: source for system in systems for program, source in system.programs.items()}
        require({"micromamba": "micromamba"} | programs)
        for system in systems:
            print(build(system))
    except BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


main()
