"""Entry point wrapper: the error handling that overtick-server, overtick-admin and overtick-map share."""

import io
import logging
import sys
from collections.abc import Callable

from overtick.errors import UserError

INTERRUPTED = 130


def exit_status_of(program: str, work: Callable[[], None]) -> int:
    """Runs a command and returns its exit status. A UserError becomes one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal can show every name.
    try:
        work()
    except UserError as error:
        logging.shutdown()  # So that this line is the last.
        print(f"{program}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
