"""What the checks share: unpacking, a private display, and judging a match by its trace."""

import json
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from downloads.archive import DIST
from downloads.steps import WORK, BuildError, emptied, run, say
from downloads.system import System

CHECKS = WORK / "checks"
AWKWARD_NAME = "Mes jeux préférés"
PATIENCE_S = 180
_BOTS = 5
_EXIT_WAIT_S = 5
_POLL_S = 0.05

Command = Sequence[str | Path]


def expect(condition: object, claim: str) -> None:
    if not condition:
        raise BuildError(f"FAILED: {claim}")
    say(f"ok: {claim}")


def unpack(system: System, parent: Path) -> Path:
    """Returns the folder of the commands."""
    if not (DIST / system.archive).exists():
        raise BuildError(f"Run scripts/build {system.name} first.")
    folder = emptied(parent / AWKWARD_NAME)
    shutil.unpack_archive(DIST / system.archive, folder)
    return next(folder.glob("**/runtime")).parent


@contextmanager
def started(command: Command, env: dict[str, str]) -> Iterator[subprocess.Popen[str]]:
    """Its output and its log share one pipe: under Wine, Python cannot use a Linux file as a stream."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command,
        env=env,
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_EXIT_WAIT_S)
            process.kill()  # A message box outlasts SIGTERM.


@contextmanager
def private_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout is not None
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def wait_for(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_S)
    return True


def play(
    game: Command, env: dict[str, str], folder: Path, folder_there: str, name: str
) -> tuple[float, set[str]]:
    """Plays for a while, and leaves NAME.png. Returns the seconds to a match, and the others who moved.

    The game knows `folder` as `folder_there`.
    """
    trace, picture = folder / f"{name}.jsonl", CHECKS / f"{name}.png"
    trace.unlink(missing_ok=True)
    files = ["--trace", f"{folder_there}/{trace.name}", "--screenshot", f"{folder_there}/{picture.name}"]
    start = time.monotonic()
    with started([*game, *files, "--quit-after", "30"], env) as process:
        wait_for(lambda: process.poll() is not None or (trace.exists() and b'"play"' in trace.read_bytes()))
        seconds = time.monotonic() - start
        log = process.communicate(timeout=PATIENCE_S)[0]
    frames = [json.loads(line) for line in trace.read_bytes().splitlines()] if trace.exists() else []
    frames = [frame for frame in frames if frame["phase"] == "play"]
    expect(
        frames and not process.returncode,
        f"{name}: in a match {seconds:.1f} s after its start\n{log}".strip(),
    )
    say(f"    look at {shutil.move(folder / picture.name, picture)}")
    places = {(who, *at[:2]) for frame in frames for who, at in frame["remotes"].items()}
    return seconds, {who for who, *_ in places if sum(who == other for other, *_ in places) > 2}


def check_first_match(game: Command, env: dict[str, str], home: Path, home_there: str, name: str) -> float:
    """Returns the seconds to the match."""
    emptied(home)
    # A first start has sounds to make, and no shaders in the driver's cache.
    first = {"SDL_AUDIODRIVER": "dummy", "MESA_SHADER_CACHE_DISABLE": "true", "OVERTICK_HOME": home_there}
    seconds, moved = play([*game, "--bots", str(_BOTS)], env | first, home, home_there, name)
    expect(len(moved) == _BOTS, f"{name}: every bot moved")
    made = [
        path for kind in ("navigation", "light", "faces", "models") for path in home.glob(f"cache/{kind}/*")
    ]
    expect(not made, f"{name}: neither routes nor light had to be made")
    return seconds


def check_failure(game: Command, env: dict[str, str], home: Path, name: str) -> None:
    """A double-click gives no flags. A video driver that does not exist makes the start fail."""
    search = ["xwininfo", "-name", "Overtick"]
    with started(game, env | {"SDL_VIDEODRIVER": "absent"}) as process:
        shown = wait_for(lambda: not subprocess.run(search, env=env, capture_output=True).returncode)
        expect(shown, f"{name}: a failure at start shows a message box")
        time.sleep(1)  # It has to be painted.
        run("import", "-window", "root", CHECKS / f"{name}.png", env=env)
        say(f"    look at {CHECKS / name}.png")
        # With no window manager, nothing else gives the box the keyboard.
        box = run(*search, env=env).partition("Window id:")[2].split()[0]
        press = ["xdotool", "windowfocus", box, "sleep", "0.5", "key", "Return"]
        closed = wait_for(lambda: subprocess.run(press, env=env, capture_output=True).returncode)
        expect(closed, f"{name}: Return closes the box")
        process.communicate(timeout=PATIENCE_S)
    log = (home / "logs/overtick.log").read_text(encoding="utf-8")
    expect(
        process.returncode == 1 and "absent" in log,
        f"{name}: it ends with status 1, and its log has the cause",
    )
