"""The connecting phase: joins a match or loads its next map, and shows why if that fails."""

import logging
from dataclasses import replace
from pathlib import Path

from overtick.net import events
from overtick_client.connect.status import ConnectStatus, JoinFailed, KeyMismatch, NeedsPassword, Waiting
from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.phases.phase import BACK, Phase, PhaseContext, PhaseName
from overtick_client.ui.common.choices import MenuAction, Password
from overtick_client.ui.menus.leave_dialog import confirms_leaving

FAILURE_SHOWN_S = 4.0

log = logging.getLogger(__name__)


class ConnectingPhase(Phase):
    """If the command line chose the match, a failure ends the program, unless the player presses a key."""

    name = PhaseName.CONNECTING

    def __init__(self, context: PhaseContext) -> None:
        super().__init__(context)
        self._failed_at_s: float | None = None
        self._on_screen = self._asks_to_leave = False

    def update(self) -> PhaseName | None:
        context, now_s = self.context, self.context.clock.now_s()
        if context.network.match:
            context.started_by_flags = False
            return PhaseName.PLAY
        if self._on_screen:  # Loading holds up the loop, so the player is told first.
            context.network.preload()
        status = context.network.status()
        if isinstance(status, Waiting):
            self._failed_at_s, self.failed = None, False
            return None
        if self._failed_at_s is None:
            self._failed_at_s = now_s
            log.error("%s", _failure_message(status, context.network.target))
        self.failed = context.started_by_flags or not context.has_display
        gives_up = (
            self.failed and context.gui.main.can_quit and self._should_exit(status, now_s - self._failed_at_s)
        )
        return PhaseName.EXIT if gives_up else None

    def press(self, control: str) -> PhaseName | None:
        if self._failed_at_s is not None or control in BACK:
            self.context.started_by_flags = False
        if control in BACK and self._is_hosting:
            self._asks_to_leave = True
            return None
        return PhaseName.INIT if control in BACK else None

    def draw(self) -> PhaseName | None:
        network = self.context.network
        target, session = network.target, network.session
        assert target is not None
        self._on_screen = True
        if self._asks_to_leave and self._is_hosting:
            return PhaseName.INIT if confirms_leaving(self.context.gui.context, None, self._stay) else None
        choice = self.context.gui.connecting.draw(self._title(target), network.status())
        match choice, session and session.end_reason:
            case MenuAction.BACK, _:
                return self.press("escape")
            case MenuAction.RETRY, _:
                self.context.started_by_flags = False
                network.connect(target)
            case Password(text), _:
                network.connect(replace(target, password=text))
            case MenuAction.TRUST, events.KeyChanged(key=key):
                network.connect(target, trusted_key=key)
        return None

    @property
    def _is_hosting(self) -> bool:
        """Whether a hosted match is loading a map. Leaving would end it for everyone."""
        network = self.context.network
        is_connected = network.session and network.session.connection and not network.session.end_reason
        return bool(network.invitation and is_connected)

    def _stay(self) -> None:
        self._asks_to_leave = False

    def _should_exit(self, status: ConnectStatus, since_failure_s: float) -> bool:
        if not self.context.has_display or isinstance(self.context.network.target, LocalMatch):
            return True
        return isinstance(status, JoinFailed) and since_failure_s >= FAILURE_SHOWN_S

    def _title(self, target: LocalMatch | Join) -> str:
        session = self.context.network.session
        if isinstance(target, Join):
            return target.shown
        return session.map_info.name if session and session.map_info else Path(target.map).stem


def _failure_message(
    status: JoinFailed | NeedsPassword | KeyMismatch, target: LocalMatch | Join | None
) -> str:
    match status:
        case JoinFailed(reason):
            text = reason
        case NeedsPassword(was_wrong):
            text = "The password is wrong." if was_wrong else "The server needs a password."
        case KeyMismatch(known, new):
            text = f"The server's key has changed, from {known} to {new}."
    return f"{target.shown}: {text}" if isinstance(target, Join) else text
