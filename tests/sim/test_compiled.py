import os
import subprocess
import sys
from pathlib import Path

import pytest

from overtick.version import is_compiled

PROJECT = Path(__file__).parents[2]


def play(**environment):
    command = [sys.executable, PROJECT / "tests/harness/seeded_match.py", str(60 * 128)]
    return subprocess.check_output(command, env=os.environ | environment, text=True).split()


def test_the_compiled_and_the_interpreted_game_agree_to_the_bit():
    if not is_compiled() and not os.environ.get("OVERTICK_EXPECT_COMPILED"):
        pytest.skip("this install is interpreted, so there is nothing to compare it with")
    _, build, *outcome = play()
    source_first = os.pathsep.join(str(PROJECT / folder) for folder in ("shared", "server"))
    _, other_build, *other_outcome = play(PYTHONPATH=source_first)
    assert (build, other_build) == ("(compiled)", "(interpreted)")
    assert int(outcome[0]) > 5
    assert outcome == other_outcome
