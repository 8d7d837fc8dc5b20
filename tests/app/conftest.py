import pytest

from harness.rig import Rig
from harness.screen import screen

__all__ = ["screen"]


@pytest.fixture
def start():
    """Makes Rigs. ImGui has one context at a time, so each new one quits the one before."""
    rigs = []

    def start(*arguments, **options):
        if rigs:
            rigs.pop().game.quit()
        rigs.append(Rig(*arguments, **options))
        return rigs[-1]

    yield start
    for rig in rigs:
        rig.game.quit()
