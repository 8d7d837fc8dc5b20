import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from overtick.sim.modes.catalogue import MODES
from overtick.version import is_compiled

PROJECT = Path(__file__).parents[2]


def play(**environment):
    command = [sys.executable, "-m", "harness.seeded_match", "30"]
    return json.loads(subprocess.check_output(command, cwd=PROJECT / "tests", env=os.environ | environment))


def test_the_compiled_and_the_interpreted_game_agree_to_the_bit_in_every_mode():
    if not is_compiled() and not os.environ.get("OVERTICK_EXPECT_COMPILED"):
        pytest.skip("this install is interpreted, so there is nothing to compare it with")
    installed = play()
    source = play(PYTHONPATH=os.pathsep.join([str(PROJECT / "shared"), str(PROJECT / "server"), *sys.path]))
    assert (installed["compiled"], source["compiled"]) == (True, False)
    assert installed["matches"] == source["matches"]
    for mode in MODES:
        assert installed["matches"][mode]["deaths"] >= 3, mode
        assert installed["matches"][mode]["cells_walked"] >= 30, f"the bots of {mode} did not navigate"
