"""The base of a bot's AI: what the arena and the expedition brains have in common."""

from typing import Final

from overtick.sim.command import Command
from overtick.sim.kinds import MatchStage
from overtick_server.bots.aiming import Aimer
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.combat_movement import CombatMovement, Missile
from overtick_server.bots.navigation.graph import NavGraph
from overtick_server.bots.navigation.steering import Controls
from overtick_server.bots.path_following.navigator import Navigator


class Brain(BotPart):
    """Gives one command in each tick. A subclass decides which part steers and which part aims."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.aimer: Final = Aimer(bot)
        self.movement: Final = CombatMovement(bot)
        self.controls: Final = Controls()
        self.navigator: Navigator | None = None
        self._teleports = -1

    def set_navigation(self, navigation: NavGraph) -> None:
        self.navigator = Navigator(self.bot, navigation)
        self.start_tactics(self.navigator)

    def start_life(self) -> None:
        self.movement.stop()
        if self.navigator is not None:
            self.navigator.go(None)

    def enter_portal(self) -> None:
        self.movement.stop()
        if self.navigator is not None:
            self.navigator.enter_portal()

    def plan(self, budget: int) -> int:
        """Works on the route, and returns what is left of the tick's search budget."""
        if self.navigator is None or self.is_fighting() or not self.world.vitals[self.actor].alive():
            return budget
        return self.navigator.plan(budget)

    def think(self, missiles: list[Missile], stage: MatchStage) -> Command:
        body, aimer = self.body, self.aimer
        if body.teleports != self._teleports:
            self._teleports, aimer.yaw, aimer.pitch = body.teleports, body.facing, 0
        self.controls.release()
        if not self.world.vitals[self.actor].alive() or stage is MatchStage.OVER:
            return self.controls.command(aimer.yaw, aimer.pitch)
        return self.act(missiles)

    def start_tactics(self, navigator: Navigator) -> None:
        """Makes the part that chooses goals for this navigator."""
        raise NotImplementedError

    def is_fighting(self) -> bool:
        """Whether a fight keeps the bot off its route, so that planning one would be wasted."""
        raise NotImplementedError

    def act(self, missiles: list[Missile]) -> Command:
        """The command of a living bot, while the match goes on."""
        raise NotImplementedError
