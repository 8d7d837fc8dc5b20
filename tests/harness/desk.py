"""A real `overtick` in a real window, worked with xdotool and watched through its trace."""

import json
import os
import subprocess
import sys
import time

CHEAP = ("--window", "640x360", "--set", "video.render_scale=0.25", "--set", "video.frame_cap=30")


class Desk:
    """Use it in a `with`. `frames` has the trace so far."""

    def __init__(self, display, folder, *arguments):
        self._environment = {**os.environ, "DISPLAY": display}
        self.frames, trace = [], folder / f"trace-{time.monotonic_ns()}"
        trace.touch()
        self._trace, self._unread = trace.open(), ""
        command = [sys.executable, "-m", "overtick_client", "--trace", trace, *arguments]
        self.process = subprocess.Popen(command, env=self._environment, stderr=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.process.stderr.close()
        self._trace.close()

    @property
    def last(self):
        *lines, self._unread = (self._unread + self._trace.read()).split("\n")
        self.frames += map(json.loads, lines)
        return self.frames[-1] if self.frames else None

    def until(self, condition, seconds=90):
        end_s = time.monotonic() + seconds
        while not (self.last and condition(self.last)):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < end_s, self.last
            time.sleep(0.02)
        return self.last

    def phase(self, name):
        return self.until(lambda frame: frame["phase"] == name)

    def wait_frames(self, count=3):
        self.until(bool)
        enough = len(self.frames) + count
        return self.until(lambda frame: len(self.frames) >= enough)

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True)

    def keys(self, *names):
        for name in names:
            self.do("key", name)
            self.wait_frames(4)

    def finish(self):
        """Waits for it to end, and returns its exit status and what it logged."""
        return self.process.wait(60), self.process.stderr.read()
