import itertools
import json
import random
from functools import cache

import pygame
import pytest

from harness.rig import Rig
from overtick.geom.vec import Vec3
from overtick.sim.events import Fired
from overtick.sim.units import DT
from overtick_client.play.components import Position, PreviousPosition

FLAGS = ("render_separate_from_physics", "input_synced_with_physics", "limit_fps_to_monitor")
RATES = [30, 60, 144, 1000, "uneven"]
UNSEPARATE = ("loop.render_separate_from_physics=false",)
UNSYNCED = ("loop.input_synced_with_physics=false",)
VSYNC = ("loop.limit_fps_to_monitor=true",)


def frame_times(rate):
    dice = random.Random(5)
    while True:
        yield dice.choice([0.001, 0.003, 0.009, 0.02, 0.041]) if rate == "uneven" else 1 / rate


def positions(rig):
    registry, player = rig.game.registry, rig.game.player
    return registry.store(PreviousPosition)[player].at, registry.store(Position)[player].at


def watch_ticks(rig):
    """Returns a list that gets each tick's intent to move, and the position after it."""
    game, tick, ticks = rig.game, rig.game._tick, []

    def watched(session):
        tick(session)
        ticks.append((game._intent.forward, positions(rig)[1]))

    game._tick = watched
    return ticks


def run_and_jump(rate, flags):
    """Runs, then taps jump, checking each frame. Returns the distance in 32 ticks, and the jump's height."""
    overrides = tuple(f"loop.{name}={value}" for name, value in zip(FLAGS, flags, strict=True))
    rig, (separate, synced, vsync) = Rig(screens=False, overrides=overrides).enter(1 / 24), flags
    ticks, start = watch_ticks(rig), positions(rig)[1]
    rig.key("w", True)
    start_s, yaw = rig.game.report.start_s, rig.camera.yaw
    for frame_s in frame_times(rate):
        report = rig.frame(frame_s)
        assert 0 <= report.alpha < 1
        assert report.rendered == (separate or report.ticks > 0)
        assert report.keys_sampled == (not synced or report.ticks > 0)
        previous, position = positions(rig)
        if len(ticks) > 1:
            assert (previous, position) == (ticks[-2][1], ticks[-1][1])
        if report.rendered:
            drawn = previous.lerp(position, report.alpha if separate else 1)
            assert (rig.camera.eye.x, rig.camera.eye.y) == pytest.approx((drawn.x, drawn.y))
        if len(ticks) - report.ticks < 32 <= len(ticks):
            rig.key("space", True)
            rig.key("space", False)
        if len(ticks) >= 88:
            break
    assert len(ticks) == pytest.approx((report.start_s - start_s) / DT, abs=1 + 0.02 * len(ticks))

    for frame_s in itertools.islice(frame_times(rate), 20):
        rig.move_mouse(10)
        yaw -= 10 * 0.055
        if rig.frame(frame_s).rendered:
            assert rig.camera.yaw == pytest.approx(yaw % 360)
    assert rig.game.window.vsync == vsync
    rig.game.quit()
    return ticks[31][1].distance(start), max(at.z for _, at in ticks) - start.z


@cache
def usual_run_and_jump():
    return run_and_jump(128, (True, True, False))


@pytest.mark.parametrize("flags", list(itertools.product([True, False], repeat=3)), ids=str)
@pytest.mark.parametrize("rate", RATES)
def test_the_run_the_jump_and_the_turn_are_the_same_at_any_frame_rate_with_any_flags(rate, flags):
    distance, height = run_and_jump(rate, flags)

    assert (distance, height) == usual_run_and_jump()
    assert 320 * 0.25 / 2 < distance < 320 * 0.25
    assert height == pytest.approx(270**2 / (2 * 800), abs=1.5)


@pytest.mark.parametrize("rate", RATES)
def test_the_fire_rate_and_the_top_speed_do_not_depend_on_the_frame_rate(start, rate):
    rig = start(screens=False).enter(1 / 24)
    ticks = watch_ticks(rig)
    rig.key("w", True)
    rig.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(0, 0))
    frames = frame_times(rate)
    while len(ticks) < 120:
        rig.frame(next(frames))
    rig.send(pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT, pos=(0, 0))
    rig.run(0.3)

    assert len(rig.match.saw(Fired)) == 10
    assert ticks[119][1].distance(ticks[118][1]) / DT == pytest.approx(320, abs=0.2)


def test_a_freeze_runs_32_ticks_and_the_rest_is_never_caught_up(start):
    rig = start(screens=False).enter()

    assert rig.frame(2.0).ticks == 32
    after = rig.run(1.0)

    assert max(report.ticks for report in after) <= 3
    assert sum(report.ticks for report in after) == pytest.approx(128, abs=4)
    assert rig.phase == "play"


def test_a_minute_of_frames_averages_128_ticks_a_second(start):
    rig = start(screens=False).enter(1 / 20)

    reports = rig.run(60, 1 / 20)

    ticks_per_s = sum(report.ticks for report in reports) / sum(report.frame_s for report in reports)
    assert ticks_per_s == pytest.approx(128, abs=0.5)


@pytest.mark.parametrize("overrides", [(), UNSYNCED])
def test_a_tap_between_two_ticks_counts_once(start, overrides):
    rig = start(screens=False, overrides=overrides).enter()
    rig.until(lambda: rig.game.report.ticks, frame_s=0.001)
    ticks = watch_ticks(rig)

    rig.key("w", True)
    rig.key("w", False)
    assert rig.frame(0.001).ticks == 0
    rig.run(0.05, 0.001)

    assert [forward for forward, _ in ticks[:3]] == [1, 0, 0]


def test_a_teleport_sets_both_positions_and_turns_the_view(start):
    rig = start(screens=False).enter()
    rig.body.teleport(Vec3(2000.0, 0.0, 24.125), 16384, Vec3(0.0, 0.0, 0.0))

    drawn = [rig.frame(0.002) and (round(rig.camera.eye.x), rig.camera.yaw) for _ in range(50)]

    assert set(drawn) == {(0, 0), (2000, 90)}


def test_rendering_with_physics_draws_at_most_128_frames_a_second_and_still_draws_menus(start):
    rig = start(screens=False, overrides=UNSEPARATE).enter()
    assert sum(report.rendered for report in rig.run(0.5, 0.001)) == pytest.approx(64, abs=2)

    menu = start(None, overrides=UNSEPARATE)
    assert all(report.rendered for report in menu.run(0.1))


def frames_per_s(rig):
    reports = rig.run(0.25, 0.002)[3:]
    return len(reports) / sum(report.frame_s for report in reports)


def test_where_the_driver_refuses_vsync_frames_are_paced_to_the_monitor_until_the_flag_goes_off(start):
    rig = start(screens=False, overrides=VSYNC).enter()
    rig.game.window.grants_vsync = False
    assert frames_per_s(rig) == pytest.approx(60)

    rig.game.settings.loop.limit_fps_to_monitor = False
    assert frames_per_s(rig) == pytest.approx(500)


def test_the_frame_cap_holds(start):
    assert frames_per_s(start(screens=False, overrides=("video.frame_cap=90",)).enter()) == pytest.approx(90)


def test_menus_do_not_run_flat_out(start):
    assert frames_per_s(start(None)) == pytest.approx(60)


def test_a_minimised_window_draws_nothing_and_its_connection_lives(start):
    rig = start(screens=False).enter()
    rig.game.window.minimised, flips = True, rig.game.window.flips

    assert frames_per_s(rig) == pytest.approx(60)
    rig.run(12, 0.1)

    assert (rig.phase, rig.game.window.flips) == ("play", flips)


def test_the_labs_added_latency_and_slow_frames_are_felt(start):
    rig = start(screens=False).enter()
    rig.game.network.faults.latency_ms, rig.game.network.faults.slow_frame_ms = 150, 20

    reports = rig.run(3)

    assert rig.game.network.session.connection.rtt_s == pytest.approx(0.175, abs=0.025)
    assert reports[-1].frame_s == pytest.approx(0.02)


def test_the_trace_has_a_line_for_each_call(start, tmp_path):
    rig = start(screens=False, trace=tmp_path / "trace").enter()
    other = rig.match.connect('Zoë "%s"')
    rig.run(0.5)

    lines = [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]

    assert [line["t"] for line in lines] == [report.start_s for report in rig.reports]
    assert lines[0]["phase"] == "connecting"
    assert lines[-1] == {
        "t": rig.game.report.start_s,
        "phase": "play",
        "ticks": lines[-1]["tick"] - lines[-2]["tick"],
        "tick": rig.live_match.world.tick,
        "alpha": rig.game.report.alpha,
        "rendered": True,
        "keys_sampled": True,
        "yaw": rig.camera.yaw,
        "pitch": rig.camera.pitch,
        "eye": list(rig.camera.eye.xyz()),
        "remotes": {'Zoë "%s"': pytest.approx(other.body.position.xyz(), abs=0.5)},
    }
