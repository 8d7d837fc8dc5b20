"""The win and lost phases: the result screen at the end of a match or of an expedition's world."""

from overtick.protocol.messages import Ready
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Collectibles
from overtick.sim.units import TICK_RATE
from overtick_client.phases.in_match import InMatchPhase, send_choice
from overtick_client.phases.phase import PhaseContext, PhaseName
from overtick_client.profile.bindings import Action, actions_of
from overtick_client.profile.saves import WORLDS, WorldRecord

KEYS_IGNORED_S = 0.5  # A player is still firing when the match ends.


class _ResultPhase(InMatchPhase):
    def __init__(self, context: PhaseContext) -> None:
        super().__init__(context)
        self._keys_from_s = context.clock.now_s() + KEYS_IGNORED_S

    @property
    def _accepts_key(self) -> bool:
        return self.context.clock.now_s() >= self._keys_from_s

    def phase_for_result(self, result: PhaseName | None) -> PhaseName | None:
        return None if result else PhaseName.PLAY

    def press(self, control: str) -> PhaseName | None:
        match actions_of(self.context.settings.keys, control):
            case [Action.CHAT | Action.TEAM_CHAT as action]:
                self.context.gui.chat.open(team=action is Action.TEAM_CHAT)
            case [Action.VOTE_YES | Action.VOTE_NO]:
                pass
            case _ if self._accepts_key:
                self.session.send(Ready())
        return None

    def draw(self) -> PhaseName | None:
        gui, progress = self.context.gui, self.context.profiles.current.progress.value
        if match := self.session.match:
            won = self.name is PhaseName.WIN
            send_choice(self.session, gui.result.draw(match, won, progress, self._accepts_key))
        self.draw_chat()
        return None


class LostPhase(_ResultPhase):
    name = PhaseName.LOST


class WinPhase(_ResultPhase):
    name = PhaseName.WIN

    def __init__(self, context: PhaseContext) -> None:
        super().__init__(context)
        match = self.session.match
        if match and match.actor in match.world.explorers and match.world.level.name in WORLDS:
            world = match.world
            collected = world.collectibles.get(MATCH, Collectibles())
            time_s = (world.match.ends_tick - world.match.started_tick) / TICK_RATE
            run = WorldRecord(time_s, collected.treasure, collected.treasure_total)
            lives = world.explorers[match.actor].lives
            context.profiles.current.progress.value.finish(world.level.name, run, lives)
