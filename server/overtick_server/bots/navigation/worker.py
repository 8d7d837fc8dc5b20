"""The worker process of `NavBuildJob`: takes MODE, NAME and NICENESS as arguments, and a map as input.

It writes its progress, one share to a line, then an empty line, then the encoded navigation graph.
"""

import os
import signal
import sys
from contextlib import suppress

from overtick.maps.load import load_level
from overtick_server.bots.navigation.store import build_and_cache

# Windows reports a write to a closed pipe as an invalid argument.
_BROKEN_PIPE = OSError if sys.platform == "win32" else BrokenPipeError


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, whose end breaks the pipe.
    if sys.platform != "win32":
        os.nice(int(sys.argv[3]))
    level = load_level(sys.argv[2], sys.stdin.buffer.read())
    with suppress(_BROKEN_PIPE), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:

        def report(share: float) -> None:
            pipe.write(b"%.3f\n" % share)
            pipe.flush()

        content = build_and_cache(level, sys.argv[1], report)
        pipe.write(b"\n" + content)


if __name__ == "__main__":
    main()
