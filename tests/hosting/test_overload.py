"""Fewer snapshots: by the host's choice, and while ticks run late."""

import logging

import pytest

from harness.hosting import Hosted
from harness.scenes import FLOOR, arm, shoot
from overtick.net.link import Conditions
from overtick.sim.events import Fired, Hit
from overtick.sim.units import DT
from overtick.sim.weapons import STINGER


class Loaded(Hosted):
    late_s = 0.0

    def __init__(self, settings=""):
        super().__init__(f'map = "one"\n{settings}')
        tick = self.server.tick
        self.server.tick = lambda now_s: tick(now_s, self.late_s)
        self.near, self.far = self.join("near"), self.join("far", Conditions(0.05))
        self.run(1.5)

    def rates(self):
        """The ticks, and the snapshots of each client, in half a second."""
        before = self._counts()
        self.run(0.5)
        return [(now - then) * 2 for now, then in zip(self._counts(), before, strict=True)]

    def _counts(self):
        return self.world.tick, self.near.match.snapshots, self.far.match.snapshots


@pytest.mark.parametrize("rate", [128, 64, 32])
def test_at_any_snapshot_rate_prediction_holds_and_every_shot_is_seen_and_counts(rate):
    server = Loaded(f"snapshot_rate = {rate}")
    shooter, target = server.far, server.near
    assert server.rates() == [128, rate, rate]
    server.put(shooter, (-150, 0, FLOOR))
    server.put(target, (150, -180, FLOOR), yaw=90.0)
    arm(shooter, STINGER)
    server.run(0.3)
    corrections, target.intent.forward = shooter.match.prediction.corrections, 0.3

    for _ in range(5):
        shooter.look_at(shooter.match.remote_poses[target.actor].position)
        shoot(shooter, wait_s=0.11)
    server.run(0.3)

    assert len(shooter.saw(Hit)) == len(target.saw(Fired)) == 5
    assert shooter.match.prediction.corrections == corrections
    assert shooter.session.overloaded_rate == 0


def test_late_ticks_cut_the_far_players_snapshots_first_and_all_is_restored_when_there_is_room(caplog):
    caplog.set_level(logging.INFO)
    server = Loaded()
    shedder = server.server.load_shedder

    def be_late_until(level):
        server.late_s = 1.5 * DT
        server.until(lambda: shedder.level == level)
        server.late_s = 0.0
        server.run(0.3)

    be_late_until(1)
    assert server.rates() == [128, 128, 64]
    assert (server.near.session.overloaded_rate, server.far.session.overloaded_rate) == (128, 64)
    assert "overloaded: 128 snapshots a second, and 64 to the far half" in caplog.text
    be_late_until(4)
    assert server.rates() == [128, 32, 32]

    server.until(lambda: shedder.level == 0)
    server.run(0.3)
    assert server.rates() == [128, 128, 128]
    assert (server.near.session.overloaded_rate, server.far.session.overloaded_rate) == (0, 0)
    assert "there is room again: 128 snapshots a second\n" in caplog.text


def test_one_freeze_is_no_overload_and_its_catching_up_sends_few_snapshots():
    server = Loaded()
    sent, server.late_s = len(server.sent), 0.1
    server.step(32)
    sent, server.late_s = len(server.sent) - sent, 0.0
    server.run(2)
    assert (sent, server.server.load_shedder.level) == (2 * 32 // 4, 0)


def test_a_relapse_makes_the_server_wait_longer_before_it_tries_again():
    server, waits_s = Loaded(), []
    for _ in range(3):
        server.late_s = 1.5 * DT
        server.until(lambda: server.server.load_shedder.level)
        server.late_s, began_s = 0.0, server.now_s
        server.until(lambda: not server.server.load_shedder.level)
        waits_s.append(round(server.now_s - began_s))
    assert waits_s == [4, 8, 16]
