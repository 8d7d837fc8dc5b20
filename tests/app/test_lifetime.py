import gc
from dataclasses import replace

import pygame
import pytest

from harness.rig import HALL, SteppedClock, fake_subsystems, memory_platform
from harness.stepper import Stepper
from overtick.errors import UserError
from overtick_client.app import driver
from overtick_client.app.game import AppResult, Game
from overtick_client.app.options import Options
from overtick_client.connect.targets import LocalMatch
from overtick_client.play.components import Position
from overtick_client.view.animation import Renderable

STOPS = {
    "network": "disconnect",
    "window": "release",
    "renderer": "release",
    "gui": "release",
    "sound": "close",
}


def game_that_logs(stopped, failing=None, options=None):
    match = Stepper(HALL)
    platform, fakes = memory_platform(match, SteppedClock(match), []), fake_subsystems(screens=False)

    def maker(name, factory):
        def make(*arguments):
            if name == failing:
                raise UserError(f"no {name} today")
            subsystem = factory(*arguments)
            setattr(subsystem, STOPS[name], lambda: stopped.append(name))
            return subsystem

        return make

    makers = {name: maker(name, getattr(fakes, name)) for name in STOPS if name != "window"}
    platform = replace(platform, open_window=maker("window", platform.open_window))
    return Game(options or Options(), platform, replace(fakes, **makers))


@pytest.mark.parametrize("failing", STOPS)
def test_when_a_subsystem_fails_init_says_why_and_quit_unwinds_the_rest_in_reverse(failing, caplog):
    stopped, order = [], list(STOPS)
    game = game_that_logs(stopped, failing)

    assert game.init() is False
    game.quit()

    assert caplog.messages == [f"no {failing} today"]
    assert stopped == order[: order.index(failing)][::-1]


def test_a_trace_that_cannot_be_written_fails_init_and_everything_is_stopped_once(tmp_path, caplog):
    stopped = []
    game = game_that_logs(stopped, options=Options(trace=tmp_path / "no folder" / "trace"))

    assert game.init() is False
    game.quit()
    game.quit()

    assert "no folder" in caplog.text
    assert stopped == list(STOPS)[::-1]


def test_a_wrong_override_fails_init_before_anything_starts(caplog):
    stopped = []
    game = game_that_logs(stopped, options=Options(overrides=("look.speed=1",)))

    assert game.init() is False
    game.quit()

    assert ("look.speed" in caplog.text, stopped) == (True, [])


def test_init_spawns_the_local_player_and_the_server_places_it(start):
    rig = start()
    position = rig.game.registry.store(Position)[rig.game.player]
    assert position.at.xyz() == (0, 0, 0)

    rig.enter()

    assert position.at == rig.body.position


def test_joining_and_leaving_add_and_remove_remote_renderables(start):
    rig = start().enter()
    renderables = rig.live_match.world.registry.store(Renderable)
    assert not renderables

    first, second = rig.match.connect("first"), rig.match.connect("second")
    rig.run(0.5)
    assert set(renderables) == {first.actor, second.actor}

    first.session.close()
    rig.run(0.5)
    assert set(renderables) == {second.actor}


def test_quitting_frees_the_slot_at_once_and_stops_the_local_server(start):
    rig = start(LocalMatch()).enter()

    rig.send(pygame.QUIT)
    rig.game.quit()
    rig.match.step(2)

    assert rig.result is AppResult.SUCCESS
    assert not rig.match.host.players()
    assert "stop" in rig.servers[0].last


def test_quit_after_ends_on_time_with_a_screenshot(start, tmp_path):
    rig = start(quit_after_s=1.0, screenshot=tmp_path / "last.png")

    reports = rig.run(5)

    assert (rig.result, len(reports)) == (AppResult.SUCCESS, 64)
    assert rig.game.renderer.last["screenshot"] == (tmp_path / "last.png",)


def test_garbage_is_collected_between_frames_and_never_inside_one():
    game, inside, collections = game_that_logs([], options=Options(None, quit_after_s=0.2)), [], []
    iterate = game.iterate

    def littering_iterate():
        inside.append(True)
        for _ in range(3000):
            cycle = []
            cycle.append(cycle)
        result = iterate()
        inside.clear()
        return result

    def note(stage, _):
        collections.append(bool(inside))

    game.iterate = littering_iterate
    gc.callbacks.append(note)
    result = driver.run(game)
    gc.callbacks.remove(note)

    assert (result, set(collections), gc.isenabled()) == (AppResult.SUCCESS, {False}, True)
