"""The overtick-replay command: prints a recording's facts, exports its events, and cuts a clip."""

import argparse
import json
import re
import signal
import sys
from datetime import UTC, datetime
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.replay.facts import read_events, read_outcome
from overtick.replay.format import ReplayEncoder
from overtick.replay.reader import Recording
from overtick.replay.segments import Segments
from overtick.sim.units import TICK_RATE
from overtick.text import plain
from overtick.version import describe
from overtick_server.entry import exit_status_of


def main() -> int:
    arguments = _parser().parse_args()
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # As with `| head`.
    return exit_status_of("overtick-replay", lambda: arguments.run(Recording(arguments.file), arguments))


def _info(recording: Recording, arguments: argparse.Namespace) -> None:
    header, outcome = recording.header, read_outcome(Segments(recording))
    facts = {
        "map": header.map,
        "mode": header.rules.mode,
        "duration_s": recording.duration_s,
        "started": datetime.fromtimestamp(header.started, UTC).isoformat(),
        "server": header.server,
        "version": header.game,
        "complete": recording.is_complete,
        "winner": outcome.winner,
    }
    if arguments.json:
        teams = {"red": outcome.match.red, "blue": outcome.match.blue}
        print(json.dumps(facts | teams | {"players": to_builtins(outcome.players)}))
        return
    for name, value in facts.items():
        print(f"{name:12}{plain(str(value), 64)}")
    print(f"\n{'player':24}{'team':6}{'score':>6}{'kills':>7}{'deaths':>7}")
    for each in outcome.players:
        print(f"{plain(each.name, 23):24}{each.team:6}{each.score:6}{each.kills:7}{each.deaths:7}")


def _events(recording: Recording, _: argparse.Namespace) -> None:
    for event in read_events(Segments(recording)):
        print(json.dumps(event))


def _cut(recording: Recording, arguments: argparse.Namespace) -> None:
    """Copies the chunks that the clip touches. Its header says which of their ticks are shown."""
    end_s = min(arguments.end, recording.duration_s)
    if arguments.start >= end_s:
        raise UserError(
            f"--from must lie before --to, and within the recording's {recording.duration_s:.1f} s."
        )
    if arguments.clip.exists():
        raise UserError(f"{arguments.clip} exists already.")
    first, last = (recording.first_tick + round(each * TICK_RATE) for each in (arguments.start, end_s))
    encoder = ReplayEncoder()
    parts = [encoder.start(replace(recording.header, clip=(first, last)), recording.map_source())]
    # A player saw the others up to a second late.
    for number in range(recording.chunk_number(first - TICK_RATE), recording.chunk_number(last) + 1):
        parts.append(encoder.add(recording.entries[number], recording.chunk(number)))
    try:
        write_atomically(arguments.clip, b"".join([*parts, encoder.finish(not recording.is_public)]))
    except OSError as error:
        raise UserError(f"Cannot write {arguments.clip}: {error.strerror}.") from error
    print(f"Wrote {(last - first) / TICK_RATE:.1f} s to {arguments.clip}.")


def _seconds(text: str) -> float:
    if not (parts := re.fullmatch(r"(?:(\d{1,4}):)?(\d{1,6}\.?\d*)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a time like 95 or 1:35")
    return 60 * int(parts[1] or 0) + float(parts[2])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="overtick-replay", description="Reads Overtick's recordings.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {describe()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    info = commands.add_parser("info", help="print the match's facts and scores")
    events = commands.add_parser("events", help="print each event as a line of JSON")
    cut = commands.add_parser("cut", help="save a part as a new recording")
    for command, run in ((info, _info), (events, _events), (cut, _cut)):
        command.add_argument("file", type=Path, metavar="FILE")
        command.set_defaults(run=run)
    info.add_argument("--json", action="store_true", help="print one JSON object")
    cut.add_argument("clip", type=Path, metavar="CLIP")
    cut.add_argument("--from", dest="start", type=_seconds, default=0.0, metavar="TIME", help="as 95 or 1:35")
    cut.add_argument("--to", dest="end", type=_seconds, default=float("inf"), metavar="TIME")
    return parser
