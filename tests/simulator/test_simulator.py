import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from overtick.sim.modes.catalogue import MODES
from overtick.sim.modes.scoreboard import Scoreboard
from overtick.sim.weapons import WEAPONS
from simulator.actions import FAULTS, PLAY
from simulator.run import simulate

SEEDS_MIN, SEEDS_MAX = 3, 20
GOALS = {
    "modes": [*(f"finished {mode}" for mode in MODES), "forfeits"],
    "weapons": [*(f"fired {weapon.name}" for weapon in WEAPONS), "death by fall", "death by lava"],
    "map": [
        "flag captured",
        "flag dropped",
        "reached exit",
        "hintshown",
        "launched",
        "teleported",
        "bot strides",
    ],
    "actions": [*(f"action {action.__name__}" for action in PLAY | FAULTS), "command map", "chat lines"],
}


@pytest.mark.parametrize("subject", GOALS)
def test_every_invariant_holds_in_runs_that_cover(subject):
    """Any change to the game changes what a seed does, so a case goes on until it has seen all its goals."""
    covered, first = Counter(), 1000 * (list(GOALS).index(subject) + 1)
    for seeds in range(SEEDS_MAX):
        covered += simulate(first + seeds).covered
        missed = [goal for goal in GOALS[subject] if not covered[goal]]
        if seeds + 1 >= SEEDS_MIN and not missed:
            break
    assert not missed
    assert covered["matches"] >= 3 * (seeds + 1)


def test_a_seed_repeats_every_datagram_in_another_process():
    command = [sys.executable, Path(__file__).parent, "--seed", "7"]
    variables = os.environ | {"PYTHONHASHSEED": "1"}
    output = subprocess.check_output(command, stderr=subprocess.STDOUT, env=variables, text=True)
    assert int(re.search(r"checksum (\w+)", output)[1], 16) == simulate(7).checksum


def test_a_fault_is_found_and_reported_with_its_seed(monkeypatch):
    award = Scoreboard.award
    monkeypatch.setattr(Scoreboard, "award", lambda board, actor, points: award(board, actor, 2 * points))
    with pytest.raises(AssertionError, match=r"(?s)^scores: .*tests/simulator --seed 7\b"):
        simulate(7)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_simulator_runs_with_the_example_plug_ins(seed):
    server = simulate(seed, with_examples=True)
    assert [runner.name for runner in server.server.plugins.runners if not runner.is_on] == []
    assert server.covered["matches"]
