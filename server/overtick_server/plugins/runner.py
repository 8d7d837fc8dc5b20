"""The runner of one plug-in: every call into it is timed and contained here."""

import heapq
import logging
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from overtick.errors import UserError
from overtick.files.home import data_dir
from overtick.geom.angles import pitch_from_degrees, yaw_from_degrees
from overtick.sim.command import CROUCH, FIRE, FULL, JUMP, Command
from overtick.sim.units import DT
from overtick_server.jobs import BackgroundJobs, log_answer, respond
from overtick_server.plugins.match import Match, tidy
from overtick_server.plugins.player import Player, actor_of
from overtick_server.plugins.plugin import Mode, Plugin
from overtick_server.plugins.storage import StorageFile
from overtick_server.plugins.values import Controls, Refusal

log = logging.getLogger(__name__)

SLOW_CALL_S = 0.002  # A quarter of a tick.
SLOW_LOGGED_EVERY_S = 60.0
JOBS_MAX = 64
TIMERS_MAX = 10_000
SAVE_RETRY_S = 30.0


class PluginFailedError(Refusal):
    """What a caller gets in place of the exception, which has been logged."""


class Runner:
    """One of our `own` plug-ins is never switched off. `on_failure` is called once for any other."""

    def __init__(
        self,
        name: str,
        plugin: Plugin,
        own: bool,
        match: Match,
        jobs: BackgroundJobs,
        on_failure: Callable[["Runner"], None],
    ) -> None:
        self.name, self.plugin, self.own = name, plugin, own
        self.is_on = True
        self.busy_s, self.slow_calls = 0.0, 0
        self.now_s = 0.0
        self.drivers: dict[Player, Callable[[], Controls]] = {}
        self._file = StorageFile(data_dir() / "server" / "plugins" / f"{name}.sqlite")
        self._jobs = jobs.beside(keeps_results=False, waiting_max=JOBS_MAX)
        self._saves = jobs.beside(keeps_results=False)
        self._on_failure = on_failure
        self._timers: list[
            tuple[float, int, float, Callable[[], object]]
        ] = []  # Due, serial, period, callback.
        self._serials = count()
        self._logged_slow_s = self._save_due_s = -SLOW_LOGGED_EVERY_S
        plugin.match, plugin.data, plugin._scheduler = match, self._file.storage, self
        plugin.log = logging.getLogger(f"overtick_server.plugin.{name}")

    @property
    def is_active(self) -> bool:
        return self.is_on and (not isinstance(self.plugin, Mode) or self.plugin.match.mode == self.name)

    @property
    def is_busy(self) -> bool:
        return self._jobs.busy or self._saves.busy

    def ask(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Raises UserError if the plug-in refuses, and PluginFailedError if it raises anything else."""
        start_s = time.perf_counter()
        try:
            return function(*arguments)
        except UserError:
            raise
        except (Exception, SystemExit) as error:
            self._fail(function)
            raise PluginFailedError("The server met an error. Its log has the details.") from error
        finally:
            self._count(function, time.perf_counter() - start_s)

    def tell(self, function: Callable[..., Any], *arguments: object) -> Any:
        """For a call that cannot refuse. It returns None if the plug-in raises."""
        try:
            return self.ask(function, *arguments) if self.is_on else None
        except PluginFailedError:
            return None
        except UserError:
            self._fail(function)
            return None

    def add_timer(self, seconds: float, callback: Callable[[], object], repeats: bool) -> None:
        if not seconds >= 0 or len(self._timers) >= TIMERS_MAX:
            raise ValueError(f"a timer needs a time of 0 or more, and a plug-in may have {TIMERS_MAX}")
        period_s = max(seconds, DT) if repeats else 0.0
        heapq.heappush(self._timers, (self._clock_s + seconds, next(self._serials), period_s, callback))

    def add_job(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        def attempt() -> Callable[[], object]:
            try:
                result = work()
            except (Exception, SystemExit) as error:
                return partial(_raise, error)
            return partial(then, result)

        self._jobs.add(attempt, self._finish_job, self._log_answer)

    def set_driver(self, bot: Player, driver: Callable[[], Controls] | None) -> None:
        if not bot.is_bot:
            raise ValueError("only a bot can be driven")
        self.drivers = {each: other for each, other in self.drivers.items() if each is not bot} | (
            {bot: driver} if driver else {}
        )

    def start_map(self) -> None:
        if isinstance(self.plugin, Mode):
            self._timers.clear()

    def update(self, now_s: float) -> None:
        """Runs the timers that are due, finishes background work, and saves."""
        self.now_s = now_s
        if self._timers and self.is_active:
            self._run_timers()
        self._jobs.update()
        self._saves.update()
        if not self._saves.busy and now_s >= self._save_due_s and (changes := self._file.unsaved()):
            self._saves.add(partial(self._file.write, changes), self._file.note_saved, self._after_save)

    def commands(self) -> dict[int, Command]:
        """The commands of the bots that it drives."""
        self.drivers = {bot: driver for bot, driver in self.drivers.items() if actor_of(bot)}
        made = {bot: self.tell(_command_from, driver) for bot, driver in self.drivers.items()}
        return {actor_of(bot): command for bot, command in made.items() if command and actor_of(bot)}

    def close(self) -> None:
        if changes := self._file.unsaved():
            respond(self._log_answer, lambda: self._file.note_saved(self._file.write(changes)))

    @property
    def _clock_s(self) -> float:
        return self.plugin.match.time_s if isinstance(self.plugin, Mode) else self.now_s

    def _run_timers(self) -> None:
        now_s, due = self._clock_s, []
        while self._timers and self._timers[0][0] <= now_s:
            due.append(heapq.heappop(self._timers))
        for due_s, serial, period_s, callback in due:
            if period_s:  # Turns that were missed are not made up for.
                next_s = due_s + period_s if due_s + period_s > now_s else now_s + period_s
                heapq.heappush(self._timers, (next_s, serial, period_s, callback))
            self.tell(callback)

    def _finish_job(self, then: Callable[[], object]) -> str:
        self.tell(then)
        return ""

    def _after_save(self, error: str) -> None:
        self._save_due_s = self.now_s + (SAVE_RETRY_S if error else 0.0)
        self._log_answer(error)

    def _log_answer(self, answer: str) -> None:
        log_answer(answer and f"{answer} (plug-in {self.name})")

    def _fail(self, function: Callable[..., Any]) -> None:
        outcome = "" if self.own else ", and is switched off"
        log.exception("plug-in %s raised in %s%s", self.name, _name_of(function), outcome)
        if self.is_on and not self.own:
            self.is_on, self.drivers, self._timers = False, {}, []
            tidy(self.plugin.match, everything=True)
            self._on_failure(self)

    def _count(self, function: Callable[..., Any], took_s: float) -> None:
        self.busy_s += took_s
        if took_s > SLOW_CALL_S:
            self.slow_calls += 1
            if not self.own and self.now_s - self._logged_slow_s >= SLOW_LOGGED_EVERY_S:
                self._logged_slow_s = self.now_s
                log.warning(
                    "plug-in %s is slow: %s took %.1f ms", self.name, _name_of(function), took_s * 1000
                )


def _command_from(driver: Callable[[], Controls]) -> Command:
    wish = driver()
    forward, right = (round(max(-1.0, min(axis, 1.0)) * FULL) for axis in (wish.forward, wish.right))
    buttons = JUMP * bool(wish.jump) | CROUCH * bool(wish.crouch) | FIRE * bool(wish.fire)
    return Command(
        forward, right, buttons, yaw_from_degrees(float(wish.yaw)), pitch_from_degrees(float(wish.pitch))
    )


def _name_of(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", "a callback")


def _raise(error: BaseException) -> None:
    raise error
