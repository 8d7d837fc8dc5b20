"""Background work on the desktop: a worker thread and a child process."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Thread
from typing import Any

# On Windows a child gets no console window, and so does not share this process's Ctrl+C either.
if sys.platform == "win32":
    CHILD_FLAGS = subprocess.CREATE_NO_WINDOW
else:
    CHILD_FLAGS = 0


class WorkerThread:
    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1)

    def submit(self, task: Callable[[Any], Any], argument: object) -> Callable[[], Any]:
        return self._executor.submit(task, argument).result

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


class ChildProcess:
    """A `Subprogram` in a process of its own. A thread reads its output, and calls the callbacks."""

    def __init__(
        self, module: str, source: bytes, on_value: Callable[[Any], None], on_exit: Callable[[int, str], None]
    ) -> None:
        command = [sys.executable, "-P", "-m", module]
        self._child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=CHILD_FLAGS)
        self._reader = Thread(target=self._read, args=(source, on_value, on_exit), daemon=True)
        self._reader.start()

    def is_running(self) -> bool:
        return self._reader.is_alive()

    def wait(self) -> None:
        self._reader.join()

    def cancel(self) -> None:
        self._child.kill()
        self.wait()

    def _read(
        self, source: bytes, on_value: Callable[[Any], None], on_exit: Callable[[int, str], None]
    ) -> None:
        child = self._child
        assert child.stdin is not None
        assert child.stdout is not None
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            child.stdin.write(source)
            child.stdin.close()
            while True:
                on_value(pickle.load(child.stdout))
        child.stdin = None
        errors = child.communicate()[1].decode(errors="replace")
        on_exit(child.returncode, errors)
