"""The frame trace: `--trace` writes one line of JSON for each call of `Game.iterate`."""

import json
from pathlib import Path

from overtick.errors import UserError
from overtick_client.match_view import MatchView
from overtick_client.play.frame_report import FrameReport
from overtick_client.view.scene import Camera


class TraceWriter:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._file = path.open("wb", buffering=0)
        except OSError as error:
            raise self._cannot_write(error) from error

    def write(self, report: FrameReport, phase: str, camera: Camera, match: MatchView | None) -> None:
        line = {
            "t": report.start_s,
            "phase": phase,
            "ticks": report.ticks,
            "tick": match.world.tick if match else 0,
            "alpha": report.alpha,
            "rendered": report.rendered,
            "keys_sampled": report.keys_sampled,
            "yaw": camera.yaw,
            "pitch": camera.pitch,
            "eye": camera.eye.xyz(),
            "remotes": _remotes(match) if match else {},
        }
        try:
            self._file.write(json.dumps(line).encode() + b"\n")
        except OSError as error:
            raise self._cannot_write(error) from error

    def release(self) -> None:
        self._file.close()

    def _cannot_write(self, error: OSError) -> UserError:
        return UserError(f"Cannot write the trace {self._path}: {error.strerror}")


def _remotes(match: MatchView) -> dict[str, tuple[float, float, float]]:
    players = match.world.players
    poses = match.remote_poses.items()
    return {players[actor].name: pose.position.xyz() for actor, pose in poses if actor in players}
