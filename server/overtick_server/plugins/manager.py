"""The plug-in manager: passes a server's events and commands to its plug-ins, our own first."""

import inspect
import logging
import re
from collections.abc import Callable
from typing import Any

from overtick.errors import UserError
from overtick.sim.damage import FATAL
from overtick.sim.events import Died, Event, PickedUp, Spawned
from overtick.sim.items import ITEMS
from overtick.sim.kinds import Cause, MatchStage, Team
from overtick.sim.modes.base import Leader
from overtick_server.config import Config
from overtick_server.containment import contained
from overtick_server.core.events import MatchEnded
from overtick_server.core.instance import MatchInstance
from overtick_server.core.slot import ClientSlot
from overtick_server.jobs import BackgroundJobs, Reply, respond
from overtick_server.maps.map_cycle import MapCycle
from overtick_server.plugins.bridge import Bridge
from overtick_server.plugins.commands import Caller, CommandInfo, commands_of
from overtick_server.plugins.loading import Loaded, settings_for
from overtick_server.plugins.match import Match, tidy
from overtick_server.plugins.player import Roster
from overtick_server.plugins.plugin import Mode, Plugin
from overtick_server.plugins.runner import PluginFailedError, Runner
from overtick_server.plugins.values import Role, Standing, Visitor

log = logging.getLogger(__name__)

OWN_UPDATE_EVERY_S = 0.25  # Our own plug-ins need no more, and so cost most ticks nothing.


class PluginManager:
    """Call `start` once. In each tick, call `before_tick` and `after_tick` around the simulation."""

    def __init__(self, map_cycle: MapCycle, jobs: BackgroundJobs, role_of: Callable[[bytes], Role]) -> None:
        self.runners: list[Runner] = []
        self._host, self._map_cycle, self._jobs = map_cycle.host, map_cycle, jobs
        self._bridge = Bridge(self._host, role_of)
        self.roster = Roster(self._bridge)
        self._others: list[Runner] = []
        self._commands: dict[str, tuple[CommandInfo, Runner, Callable[..., Any]]] = {}
        self._instance: MatchInstance | None = None
        self._started_tick = -1
        self._own_due_s = 0.0

    @property
    def is_busy(self) -> bool:
        return any(runner.is_busy for runner in self.runners)

    def start(self, own: Loaded, others: Loaded, config: Config) -> None:
        """Raises UserError for bad settings, damaged data, or a command that two plug-ins have."""
        for name, plugin in (*own.items(), *others.items()):
            match, is_own = Match(self._bridge, self.roster), plugin in own.values()
            runner = Runner(name, plugin, is_own, match, self._jobs, self._on_failure)
            self.runners.append(runner)
            for info, method in commands_of(plugin):
                if info.name in self._commands:
                    raise UserError(f"plug-in {name}: another has the command {info.name} already")
                self._commands[info.name] = info, runner, method
        self._others = [runner for runner in self.runners if not runner.own]
        self.configure(config)

    def configure(self, config: Config) -> None:
        """Raises UserError, and changes nothing, if a plug-in's settings are wrong."""
        plugins = {runner.name: runner.plugin for runner in self._others}
        for name, settings in settings_for(plugins, config).items():
            plugins[name].settings = settings

    def close(self) -> None:
        for runner in self.runners:
            runner.close()

    def follow_map(self, now_s: float) -> None:
        """Tells the plug-ins of a new map, if there is one, before they hear of anything on it."""
        if self._instance is not self._host.instance:
            self._start_map(now_s)

    def before_tick(self, now_s: float) -> None:
        self.follow_map(now_s)
        if now_s >= self._own_due_s:
            self._own_due_s = now_s + OWN_UPDATE_EVERY_S
            for runner in self.runners:
                tidy(runner.plugin.match)
                if runner.own:
                    runner.update(now_s)
        for runner in self._others:
            runner.update(now_s)
        self._bridge.is_simulating = True
        for runner in self._others:
            if runner.drivers:
                self._host.instance.driven |= runner.commands()

    def after_tick(self, has_ticked: bool) -> None:
        bridge, instance = self._bridge, self._host.instance
        bridge.is_simulating, instance.driven = False, {}
        while bridge.deferred:
            with contained("what a plug-in asked for"):
                bridge.deferred.popleft()()
        if has_ticked and self._others:
            match = instance.world.match
            if match.stage is MatchStage.LIVE and match.started_tick != self._started_tick:
                self._started_tick = match.started_tick
                self.tell("on_match_start")
            for event in instance.events:
                self._pass_on(event)

    def tell(self, hook: str, *arguments: object) -> None:
        for runner in self._listeners(hook):
            runner.tell(getattr(runner.plugin, hook), *arguments)

    def ask(self, hook: str, *arguments: object) -> None:
        """Raises UserError if a plug-in refuses. A failure of one of our own refuses too."""
        for runner in self._listeners(hook):
            try:
                runner.ask(getattr(runner.plugin, hook), *arguments)
            except PluginFailedError:
                if runner.own:
                    raise

    def admit(self, visitor: Visitor) -> None:
        """Raises UserError. A plug-in that is switched off still checks, and refuses if it raises."""
        for runner in self.runners:
            is_asked = runner.is_active or not (runner.is_on or isinstance(runner.plugin, Mode))
            if is_asked and (runner.own or visitor.role is not Role.ADMIN):
                runner.ask(runner.plugin.on_connect, visitor)

    def end_match(self, ended: MatchEnded) -> None:
        match, keys = ended.match, {slot.actor: slot.key.hex() for slot in ended.slots}
        standings = [
            Standing(info.name, keys.get(actor, ""), info.team, ended.scores[actor].points, won)
            for actor, info in ended.players.items()
            if info.team is not Team.SPECTATOR
            for won in [actor == match.winner or Team.NONE != match.winning_team == info.team]
        ]
        self.tell("on_match_end", sorted(standings, key=lambda each: -each.points))

    def usable_commands(self, role: Role) -> dict[str, CommandInfo]:
        return {
            name: info
            for name, (info, runner, _) in self._commands.items()
            if runner.is_active and role >= info.role
        }

    def run_command(self, line: str, slot: ClientSlot | None, reply: Reply) -> None:
        """`slot` is None for the server's terminal."""
        name, *words = [quoted or word for quoted, word in re.findall(r'"([^"]+)"|(\S+)', line)] or ["help"]
        role = self._bridge.role_of(slot.key) if slot else Role.ADMIN
        caller = Caller(role, reply, slot, self.roster.person(slot) if slot and slot.actor else None)
        who = f"{slot.name} ({slot.key.hex()})" if slot else "the terminal"
        respond(reply, lambda: self._run(caller, who, name.lower(), words))

    def _run(self, caller: Caller, who: str, name: str, words: list[str]) -> str | None:
        if name not in self.usable_commands(Role.ADMIN):
            raise UserError(f"There is no command '{name}'. Try help.")
        info, runner, method = self._commands[name]
        if info.role is not Role.PLAYER:
            logged = re.sub(r"(?i)^(set password) .*", r"\1 ...", " ".join([name, *words]))
            log.info(
                "admin command %s %s: %s", "by" if caller.role >= info.role else "refused to", who, logged
            )
        if caller.role < info.role:
            raise UserError(
                f"Only an admin {'' if info.role is Role.ADMIN else 'or a moderator '}can use {name}."
            )
        try:
            inspect.signature(method).bind(caller, *words)
        except TypeError:
            raise UserError(f"Usage: {name} {info.usage}".strip()) from None
        answer = runner.ask(method, caller, *words)
        return None if answer is None else str(answer)

    def _listeners(self, hook: str) -> list[Runner]:
        usual = getattr(Plugin, hook)
        return [
            each for each in self.runners if getattr(type(each.plugin), hook) is not usual and each.is_active
        ]

    def _start_map(self, now_s: float) -> None:
        is_first, self._instance = self._instance is None, self._host.instance
        for runner in self.runners:
            runner.now_s = now_s
            runner.start_map()
            if is_first:
                runner.tell(runner.plugin.on_load)
        if self._listeners("on_damage"):
            self._instance.world.damage_filter = self._filter_damage
        self.tell("on_map")

    def _pass_on(self, event: Event) -> None:
        if not isinstance(event, Spawned | Died | PickedUp) or not (player := self.roster.of(event.actor)):
            return
        if isinstance(event, Spawned):
            self.tell("on_spawn", player)
        elif isinstance(event, Died):
            killer = None if event.killer == event.actor else self.roster.of(event.killer)
            self.tell("on_death", player, killer, event.cause.name.lower())
        else:
            self.tell("on_pickup", player, ITEMS[self._host.instance.world.items[event.item].kind].name)

    def _filter_damage(self, victim: int, attacker: int, damage: int, cause: Cause) -> int:
        player, source = self.roster.of(victim), self.roster.of(attacker)

        def on_damage(plugin: Plugin) -> int:
            assert player is not None
            changed = plugin.on_damage(player, source, damage, cause.name.lower())
            return damage if changed is None else max(0, min(int(changed), FATAL))

        for runner in self._listeners("on_damage") if player else ():
            try:
                damage = runner.ask(on_damage, runner.plugin) if damage else 0
            except PluginFailedError:
                continue
            except UserError:
                return 0
        return damage

    def _on_failure(self, runner: Runner) -> None:
        if isinstance(runner.plugin, Mode):
            self._map_cycle.retire(runner.name)
            controller = self._host.instance.controller
            if controller.world.rules.mode == runner.name and not controller.flow.is_over():
                self._host.announce(f"The mode {runner.name} has failed, so this match is over.")
                self._bridge.act(lambda: controller.mode.finish(Leader(0)))
