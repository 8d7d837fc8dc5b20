"""The `overtick-swarm` command."""

import argparse
import json
import signal
import sys
from types import FrameType

from overtick.errors import UserError
from overtick.net.address import invited_key, parse_address
from overtick.version import describe
from overtick_client.swarm.swarm import Swarm

CLIENTS_MAX = 512


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="overtick-swarm", description="Windowless clients for load and network tests."
    )
    parser.add_argument("server", metavar="HOST:PORT")
    parser.add_argument("--clients", type=int, default=8, metavar="N", help="how many (default: 8)")
    seconds_help = "how long, once all have joined (default: 10)"
    parser.add_argument("--seconds", type=float, default=10.0, metavar="S", help=seconds_help)
    parser.add_argument("--peaceful", action="store_true", help="hold fire")
    parser.add_argument("--light", action="store_true", help="predict nothing, so that one core drives more")
    parser.add_argument("--password", default="", metavar="TEXT", help="the server's join password")
    parser.add_argument("--version", action="version", version=f"%(prog)s {describe()}")
    options = parser.parse_args(argv)
    if not 1 <= options.clients <= CLIENTS_MAX:
        parser.error(f"--clients must be from 1 to {CLIENTS_MAX}")
    if not 0 < options.seconds < float("inf"):
        parser.error("--seconds must be more than 0")
    try:
        server, key = parse_address(options.server), invited_key(options.server)
        swarm = Swarm(server, options.peaceful, options.password, key, options.light)

        def stop(number: int, frame: FrameType | None) -> None:
            swarm.stopping = True

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        print(json.dumps(swarm.run(options.clients, options.seconds)))
        if not any(client.joined for client in swarm.clients):
            raise UserError(f"no client got in. {' '.join(swarm.errors)}")
    except UserError as error:
        print(f"overtick-swarm: {error}", file=sys.stderr)
        return 1
    for message in swarm.errors:
        print(f"overtick-swarm: {message}", file=sys.stderr)
    return 0
