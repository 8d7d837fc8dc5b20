"""The win and lost phases: the result screen at the end of a match or of an expedition's world."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from overtick.protocol.messages import Ready
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Collectibles
from overtick.sim.units import TICK_RATE
from overtick_client.connect.targets import Watch
from overtick_client.phases.in_match import InMatchPhase, send_choice
from overtick_client.phases.phase import PhaseContext, PhaseName
from overtick_client.profile.bindings import Action, actions_of
from overtick_client.profile.career import SKILL_NAMES, suggested_skill
from overtick_client.profile.saves import WORLDS, WorldRecord
from overtick_client.ui.menus.result_screen import OFFER_CONTROLS, REPLAY_CONTROLS

KEYS_IGNORED_S = 0.5  # A player is still firing when the match ends.


class _Offer(NamedTuple):
    """Another way to go on, which has a key of its own."""

    text: str
    take: Callable[[], None]


class _ResultPhase(InMatchPhase):
    def __init__(self, context: PhaseContext) -> None:
        super().__init__(context)
        self._keys_from_s = context.clock.now_s() + KEYS_IGNORED_S
        context.network.last_replay = None
        self._played_skill: int | None = None

    @property
    def _accepts_key(self) -> bool:
        return self.context.clock.now_s() >= self._keys_from_s

    def phase_for_result(self, result: PhaseName | None) -> PhaseName | None:
        return None if result else PhaseName.PLAY

    def update(self) -> PhaseName | None:
        match, profiles = self.session.match, self.context.profiles
        if (
            match
            and not match.world.traits.campaign
            and profiles.current.career.value.count(match.world, match.actor)
        ):
            profiles.save()
        return super().update()

    def press(self, control: str) -> PhaseName | None:
        if control in REPLAY_CONTROLS and self._accepts_key and self._replay_text():
            if path := self._watchable():
                self.context.watch = Watch(path)
                return PhaseName.REPLAY
            self.session.fetch_replay()
            return None
        if control in OFFER_CONTROLS and self._accepts_key and (offer := self._offer()):
            offer.take()
        match actions_of(self.context.settings.keys, control):
            case [Action.CHAT | Action.TEAM_CHAT as action]:
                self.context.gui.chat.open(team=action is Action.TEAM_CHAT)
            case [Action.VOTE_YES | Action.VOTE_NO]:
                pass
            case _ if self._accepts_key:
                self.session.send(Ready())
        return None

    def draw(self) -> PhaseName | None:
        context, offer = self.context, self._offer()
        if match := self.session.match:
            won, profile, earlier_s = (
                self.name is PhaseName.WIN,
                context.profiles.current,
                context.runs.earlier_s,
            )
            offers = {OFFER_CONTROLS: offer.text if offer else "", REPLAY_CONTROLS: self._replay_text()}
            vote = context.gui.result.draw(match, won, profile, self._accepts_key, offers, earlier_s)
            send_choice(self.session, vote)
        self.draw_chat(at_foot=True)
        return None

    def _watchable(self) -> Path | None:
        """Watching leaves the match, so it is offered only where nobody else is in it."""
        return self.context.network.last_replay if self.session.is_private else None

    def _replay_text(self) -> str:
        replay = self.session.replay
        if replay and replay.is_wanted:
            return f"Saving the replay: {replay.progress:.0%}"
        return "Save the replay" if replay else "Watch the replay" if self._watchable() else ""

    def _offer(self) -> _Offer | None:
        match, own, runs = self.session.match, self.own_match, self.context.runs
        if not (match and own and self.session.is_private):
            return None
        if runs.saved_run(match):
            return _Offer("Go on from the last checkpoint", partial(setattr, runs, "resumes", True))
        if not own.bots or match.world.traits.campaign or match.actor not in match.world.summaries:
            return None
        self._played_skill = own.skill if self._played_skill is None else self._played_skill
        skill = suggested_skill(match.world, match.actor, self._played_skill)
        text = f"Try {'harder' if skill > own.skill else 'easier'} bots: {SKILL_NAMES[skill]}"
        change = partial(self.change_match, replace(own, skill=skill), starts_now=False)
        return None if skill == own.skill else _Offer(text, change)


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
            time_s = context.runs.earlier_s + (world.match.ends_tick - world.match.started_tick) / TICK_RATE
            run = WorldRecord(time_s, collected.treasure, collected.treasure_total)
            lives = world.explorers[match.actor].lives
            context.profiles.current.progress.value.finish(world.level.name, run, lives)
