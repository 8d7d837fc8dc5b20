"""The lab's experiment, slow motion and single ticks, in the real loop on a stepped clock."""

import pytest

from overtick.sim.kinds import Team
from overtick_client.connect.targets import LocalMatch
from overtick_client.play.experiment import Experiment

LOCAL = {"target": LocalMatch(), "host": {"local": True}}


def test_the_experiment_shows_what_the_flags_do(start):
    rig = start(**LOCAL, screens=False).enter()
    experiment = rig.game.gui.lab.experiment = Experiment()
    rig.until(lambda: experiment.is_done, seconds=40, frame_s=1 / 200)
    trials = {tuple(trial.cells()[:3]): trial for trial in experiment.trials}
    usual = trials["on", "on", "off"]

    assert (usual.frame.mean, usual.key_samples_per_s) == pytest.approx((5, 128), rel=0.03)
    assert trials["off", "on", "off"].frame.mean == pytest.approx(1000 / 128, rel=0.03)
    assert trials["off", "on", "off"].motion_unevenness > 1 > 0.2 > usual.motion_unevenness
    assert trials["on", "off", "off"].key_samples_per_s == pytest.approx(200, rel=0.03)
    assert all(trial.camera_unevenness < 0.1 for trial in experiment.trials)
    rig.run(0.5)
    assert rig.match.world.team_of(rig.live_match.actor) is Team.NONE


def test_slow_motion_and_single_ticks_hold_the_server_too(start):
    rig = start(**LOCAL, screens=False).enter()
    time, world = rig.game.network.session.time, rig.match.world

    def ticks_in(seconds):
        before = world.tick, rig.live_match.world.tick
        rig.run(seconds)
        return world.tick - before[0], rig.live_match.world.tick - before[1]

    time.speed = 1 / 16
    rig.run(0.2)
    assert ticks_in(2) == pytest.approx((16, 16), abs=1)
    time.speed = 0.0
    rig.run(0.2)
    assert ticks_in(1) == (0, 0)
    time.step()
    assert ticks_in(1) == (1, 1)
    time.speed = 1.0
    assert ticks_in(1)[0] == pytest.approx(128, abs=4)
