"""Times the first scripts/play of a fresh clone, with no display and nothing cached."""

import os
import re
import resource
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import project
from downloads.checks.common import CHECKS, expect
from downloads.steps import run, say

_FIRST_RUN_S_MAX = 60


def check_first_run() -> None:
    """It takes the last commit. The compile that follows takes minutes, and is waited for."""
    with TemporaryDirectory(prefix="overtick ") as work:
        clone = Path(work, "clône")
        run("git", "clone", project.ROOT, clone)
        env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {
            "OVERTICK_HOME": f"{work}/home",
            "XDG_CACHE_HOME": f"{work}/cache",
        }
        start = time.monotonic()
        first = subprocess.run(["scripts/play"], cwd=clone, env=env, stdout=subprocess.PIPE, text=True)
        seconds, used = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu_s = used.ru_utime + used.ru_stime
        say(f"{first.stdout}The first run took {seconds:.1f} s, and {cpu_s:.1f} s of CPU.")
        expect(not first.returncode and re.search(r"[1-9]\d*%", first.stdout), "the bots fought")
        CHECKS.mkdir(parents=True, exist_ok=True)
        say(f"    look at {shutil.move(clone / 'overtick.png', CHECKS / 'clone.png')}")

        waiting = env | {"PYTHONPATH": "scripts"}
        subprocess.run(
            [".venv/bin/python", "-m", "environment", "install"], cwd=clone, env=waiting, check=True
        )
        later = run("scripts/play", "--version", cwd=clone, env=env)
        expect(
            "compiled" in later, f"a later run is compiled, {time.monotonic() - start:.0f} s after the first"
        )
        expect(seconds <= _FIRST_RUN_S_MAX, f"the first run took at most {_FIRST_RUN_S_MAX} s")
