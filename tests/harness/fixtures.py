"""Fixtures for the tests that need something from outside the project."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sample_maps():
    """The folder of public sample maps, which are not ours to ship."""
    folder = os.environ.get("OVERTICK_TEST_MAPS")
    if not folder:
        pytest.skip("set OVERTICK_TEST_MAPS to a folder of public sample maps")
    return Path(folder)


@pytest.fixture(scope="session")
def xvfb():
    """The name of a private X display."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()
