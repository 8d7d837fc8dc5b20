"""The client's own CPU time for a frame of a 16-player fight, with the drawing left out.

It runs the real Game against a real local server with bots. Everything in `iterate` counts: the socket,
prediction, the view, sound and laying out the HUD. Drawing does not:
`Renderer.draw`, with its culling, and the UI's OpenGL calls.
"""

import argparse
import os
import random
import statistics
import time
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

import pygame

from overtick.files.maps import find_map, read_level
from overtick.geom.angles import angles_of, to_degrees
from overtick.geom.vec import Vec3
from overtick.maps.level import Level
from overtick.version import describe
from overtick_client.app.driver import run
from overtick_client.app.game import Game
from overtick_client.app.options import Options, Subsystems
from overtick_client.connect.targets import LocalMatch
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.platform.desktop.window import SdlWindow
from overtick_client.play.live_match import LiveMatch
from overtick_client.render.renderer import Renderer
from overtick_client.ui.gui import Gui
from overtick_client.view.scene import FLOATS_PER_INSTANCE, Scene
from overtick_server.bots.navigation.store import navigation_for
from processes import own_home

SETTLE_S = 6.0  # For the bots to arm themselves and meet.
KEY_CHANGE_S = 0.4


class FrameCost(NamedTuple):
    median_ms: float
    mean_ms: float
    p99_ms: float
    players_in_view: float


class CountingRenderer(Renderer):
    """Draws nothing, and so bakes nothing."""

    players_in_view = 0

    def __init__(self, *_: object) -> None:
        self._bake = None

    def set_level(self, level: Level) -> None:
        pass

    def warm_up(self, eye: Vec3) -> None:
        pass

    def draw(self, scene: Scene | None) -> None:
        layers = (scene.near, scene.far) if scene else ()
        heads = sum(len(layer.floats.get("head", ())) for layer in layers)
        CountingRenderer.players_in_view = heads // FLOATS_PER_INSTANCE


class UnflippedWindow(SdlWindow):
    def flip(self) -> None:
        pass


class ScriptedInput:
    """Plays between frames: runs about, and fires at the nearest player. It also keeps the time."""

    def __init__(self, game: Game, seconds: float, fps: float) -> None:
        self.costs_ms: list[float] = []
        self.players_in_view: list[int] = []
        self._game, self._seconds, self._frame_s = game, seconds, 1 / fps
        self._random = random.Random(1)
        self._joined_s: float | None = None
        self._keys_due_s = self._frame_began_cpu_s = 0.0

    def after_frame(self) -> None:
        cost_ms = (time.thread_time() - self._frame_began_cpu_s) * 1000
        game, now_s = self._game, self._game.report.start_s
        if match := game.network.match:
            self._joined_s = self._joined_s or now_s
            if now_s > self._joined_s + SETTLE_S and game.phase.controls_player:
                self.costs_ms.append(cost_ms)
                self.players_in_view.append(CountingRenderer.players_in_view)
            if now_s > self._joined_s + SETTLE_S + self._seconds:
                pygame.event.post(pygame.Event(pygame.QUIT))
            self._fight(match, now_s)
        time.sleep(max(0.0, now_s + self._frame_s - time.monotonic()))
        self._frame_began_cpu_s = time.thread_time()

    def _fight(self, match: LiveMatch, now_s: float) -> None:
        lines = [pose.position - match.body.eye() for pose in match.remote_poses.values()]
        if lines:
            yaw, pitch = angles_of(min(lines, key=lambda line: line.length()))
            self._game.input.yaw, self._game.input.pitch = to_degrees(yaw), to_degrees(pitch)
        if now_s > self._keys_due_s:
            self._keys_due_s = now_s + KEY_CHANGE_S
            for scancode in (pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_SPACE):
                kind = self._random.choice([pygame.KEYDOWN, pygame.KEYUP])
                self._game.event(pygame.Event(kind, scancode=scancode, key=0, mod=0))
            self._game.event(pygame.Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(0, 0)))


def frame_cost(arena: str = "foundry", players: int = 16, seconds: float = 30, fps: float = 144) -> FrameCost:
    """A slower frame has more ticks to run, and so costs more."""
    navigation_for(read_level(find_map(arena)), "dm")  # Without it in the cache, the bots would stand still.
    subsystems = Subsystems(renderer=CountingRenderer, gui=partial(Gui, draws=False))
    with patch.dict(os.environ, SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy"):
        match = LocalMatch(map=arena, bots=players - 1, score_limit=0, warmup_s=0)
        platform = replace(DESKTOP, open_window=UnflippedWindow)
        game = Game(Options(match, quit_after_s=seconds + 60), platform, subsystems)
        script = ScriptedInput(game, seconds, fps)
        run(game, script.after_frame)
    if len(script.costs_ms) < 100:
        raise RuntimeError("the match did not run")
    percentiles = statistics.quantiles(script.costs_ms, n=100)
    mean_ms, players_in_view = statistics.mean(script.costs_ms), statistics.mean(script.players_in_view)
    return FrameCost(percentiles[49], mean_ms, percentiles[98], players_in_view)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="foundry")
    parser.add_argument("--players", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--fps", type=float, default=144)
    arguments = parser.parse_args()
    with own_home():
        cost = frame_cost(arguments.map, arguments.players, arguments.seconds, arguments.fps)
    print(f"{describe()}; {arguments.map}, {arguments.players} players, at most {arguments.fps:g} fps")
    print(f"players in the camera's frustum: {cost.players_in_view:.1f} on average")
    print(f"CPU ms for a frame: median {cost.median_ms:.2f}, mean {cost.mean_ms:.2f}, p99 {cost.p99_ms:.2f}")


if __name__ == "__main__":
    main()
