"""The command behind scripts/check-downloads."""

import argparse
import sys

from downloads.checks.chroot import check_in_chroot
from downloads.checks.clone import check_first_run
from downloads.checks.common import CHECKS, private_display
from downloads.checks.crossplay import check_under_wine
from downloads.checks.suite import check_suite
from downloads.steps import BuildError, require


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/check-downloads", description="Tries the archives in dist."
    )
    parser.add_argument(
        "check",
        choices=("clone", "linux", "wine", "tests"),
        help="time a fresh clone's first run; play in a chroot with no Python; "
        "play under Wine, also with Linux; run the tests under Wine",
    )
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for pytest")
    options = parser.parse_args()
    try:
        if options.check == "clone":
            check_first_run()
            return
        require({"Xvfb": "xvfb", "xdotool": "xdotool", "xwininfo": "x11-utils", "import": "imagemagick"})
        CHECKS.mkdir(parents=True, exist_ok=True)
        with private_display() as display:
            if options.check == "linux":
                check_in_chroot(display)
            elif options.check == "wine":
                check_under_wine(display)
            else:
                check_suite(display, options.arguments)
    except BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


main()
