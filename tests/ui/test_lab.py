import numpy as np
import pytest
from imgui_bundle import imgui

from harness.maps import entity, level_of, room, spawn
from harness.stepper import ROUGH, Stepper
from overtick.protocol.poses import Pose
from overtick.sim.components import Body, Item
from overtick.sim.kinds import Team
from overtick.sim.registry import Registry
from overtick.sim.replicated import MatchState, PlayerInfo, Score
from overtick.sim.units import DT
from overtick_client.connect.faults import InjectedFaults
from overtick_client.play.frame_report import FrameReport
from overtick_client.profile.settings import LoopFlags
from overtick_client.ui.lab.graphs import axis_top
from overtick_client.ui.lab.inspector import draw_inspector, inspectable
from overtick_server.core.roster import SlotConfig

LEVEL = level_of(room(), spawn(-300), spawn(300), entity("item_armor", origin=(0, 200, 16)))


def run(screen, match, client, seconds):
    for _ in range(round(seconds * 64)):
        match.step(2)
        screen.gui.lab.record(
            FrameReport(match.now_s, 2 * DT, 2, 0.25, True, True),
            client.session,
            screen.settings.loop,
            InjectedFaults(),
        )


def test_the_three_flags_are_live_checkboxes_that_can_be_reset(screen):
    screen.open(lambda: screen.gui.lab.draw(screen.settings, InjectedFaults(), None, Registry(), False))
    for label in ("renderSeparateFromPhysics", "inputSyncedWithPhysics", "limitFPSToMonitor"):
        assert screen.click(label)
    assert screen.settings.loop == LoopFlags(False, False, True)
    screen.click("Reset the flags")
    assert screen.settings.loop == LoopFlags()


def test_play_keeps_the_keys_and_the_mouse_outside_the_panel(screen):
    screen.open(lambda: screen.gui.lab.draw(screen.settings, InjectedFaults(), None, Registry(), False))
    screen.click("Freeze")
    assert not screen.press("w")
    assert not screen.click((1000, 400))


def test_the_network_tab_adds_trouble_and_flips_the_switches(screen):
    match, faults = Stepper(LEVEL), InjectedFaults()
    client = match.join()
    run(screen, match, client, 0.5)
    screen.open(lambda: screen.gui.lab.draw(screen.settings, faults, client.session, Registry(), False))
    for label in ("Network", "Overseas", "Prediction", "Server ghost", "Entities"):
        screen.click(label)
    assert (faults.latency_ms, faults.jitter_ms, faults.loss_ratio) == pytest.approx((150, 10, 0.05))
    assert not client.session.switches.prediction
    assert screen.gui.lab.ghosts.server_ghost


def test_the_graphs_and_the_overlay_tell_the_truth_about_a_known_link(screen):
    match = Stepper(LEVEL)
    client = match.join(conditions=ROUGH)
    sent_before = sum(match.sent)
    run(screen, match, client, 4)
    link = screen.gui.lab.history.link.samples
    assert link[-1].round_trip_ms == pytest.approx(150, abs=25)
    assert link[-1].lead_ms > 150
    down = sum(sample.down_kb_per_s for sample in link) / len(link)
    assert down == pytest.approx((sum(match.sent) - sent_before) * 0.95 / 4000, rel=0.15)
    screen.open(lambda: screen.gui.lab.draw_overlay(client.session))
    assert {"64", "2.00", "0.25"} <= set(screen.words)


def kinds_listed(client):
    return [{type(each) for each in parts} for parts in inspectable(client.session, Registry()).values()]


def test_on_a_shared_server_the_inspector_shows_no_one_elses_place_and_no_item():
    match = Stepper(LEVEL)
    client = match.join()
    match.join("rival")
    listed = kinds_listed(client)
    assert listed[0] == {MatchState}
    assert Body in listed[1]
    assert listed[2:] == [{PlayerInfo, Score}]


def test_alone_with_bots_the_inspector_shows_everything():
    match = Stepper(LEVEL, slot_config=SlotConfig(bots=1), local=True)
    assert {Pose, Item} <= set().union(*kinds_listed(match.join()))


def test_a_name_stays_text_in_the_inspector(screen, tmp_path):
    def show():
        imgui.log_to_file(9, str(tmp_path / "shown"))
        draw_inspector({"World 1": [PlayerInfo("%s%n ##x <b>", Team.NONE, False)]})
        imgui.log_finish()

    screen.open(show)
    assert "%s%n ##x <b>" in (tmp_path / "shown").read_text()


def test_a_change_is_marked_and_measured_before_and_after(screen):
    lab, flags = screen.gui.lab, LoopFlags()
    for frame in range(300):
        flags.limit_fps_to_monitor = frame >= 200
        report = FrameReport(frame, 0.016 if frame >= 200 else 0.004, rendered=True)
        lab.record(report, None, flags, InjectedFaults())
    frames = lab.history.frames
    assert (frames.change, frames.mark_ages) == ("limitFPSToMonitor on", [100])
    assert [{each.frame_ms for each in side} for side in (frames.before, frames.after)] == [{4}, {16}]


@pytest.mark.parametrize(
    ("values", "top"), [([0.2, 0.26], 0.3), ([40, 70], 75), ([2] * 99 + [900], 10), ([0], 1)]
)
def test_a_graph_scales_to_its_data_and_not_to_one_spike(values, top):
    assert axis_top(np.array(values, float)) == pytest.approx(top)
