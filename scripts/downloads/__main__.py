"""The command behind scripts/build."""

import argparse
import platform
import sys

from downloads.archive import build
from downloads.linux import LINUX
from downloads.steps import BuildError, require
from downloads.windows import WINDOWS
from website.site import build_site

SYSTEMS = {system.name: system for system in (LINUX, WINDOWS)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/build", description="Builds downloads into dist.")
    parser.add_argument(
        "targets", nargs="+", choices=[*SYSTEMS, "web"], help="each archive holds the web site"
    )
    systems = [SYSTEMS[name] for name in parser.parse_args().targets if name in SYSTEMS]
    try:
        if (sys.platform, platform.machine()) != ("linux", "x86_64"):
            raise BuildError("The downloads are built on Linux, on x86-64.")
        programs = {program: source for system in systems for program, source in system.programs.items()}
        require({"micromamba": "micromamba"} | programs)
        print(site := build_site())
        for system in systems:
            print(build(system, site))
    except BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


main()
