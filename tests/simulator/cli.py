"""Runs the simulator, one seed after another, until a limit is reached. It exits with 1 if any failed."""

import argparse
import json
import logging
import os
import sys
import time
import traceback
from collections import Counter
from itertools import count
from tempfile import TemporaryDirectory

from overtick.version import describe
from simulator.run import simulate


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python tests/simulator", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--seeds", type=int, default=1, help="run this many seeds")
    limit.add_argument("--matches", type=int, help="run until this many matches have finished")
    limit.add_argument("--seconds", type=float, help="run until this much time has passed")
    parser.add_argument("--keep-going", action="store_true", help="go on after a seed fails")
    parser.add_argument(
        "--plugins", action="store_true", help="load the example plug-ins, and play their modes"
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="print each action and the server's log")
    return parser.parse_args()


def run_seeds(options):
    covered, failed, started_s = Counter(), [], time.monotonic()
    for seeds in count(1):
        seed = options.seed + seeds - 1
        try:
            server = simulate(seed, options.plugins)
            covered += server.covered
            matches = covered["matches"]
            print(f"seed {seed}: checksum {server.checksum:08x}, {matches} matches", file=sys.stderr)
        except Exception:
            traceback.print_exc()
            failed.append(seed)
        seconds = time.monotonic() - started_s
        goals = ((options.matches, covered["matches"]), (options.seconds, seconds), (options.seeds, seeds))
        goal, reached = next(pair for pair in goals if pair[0] is not None)
        if reached >= goal or (failed and not options.keep_going):
            break
    times = {"seconds": round(seconds), "cpu_seconds": round(time.process_time())}
    covered = dict(sorted(covered.items()))
    return {"build": describe(), "seeds": seeds, "failed": failed, **times, "covered": covered}


def main():
    options = parse_arguments()
    if options.verbose:
        logging.basicConfig(format="%(message)s")
    with TemporaryDirectory() as home:
        os.environ.setdefault("OVERTICK_HOME", home)  # Only its cache is used, for the bots' navigation.
        report = run_seeds(options)
    print(json.dumps(report, indent=1))
    return 1 if report["failed"] else 0
