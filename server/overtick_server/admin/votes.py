"""Votes that players call: to kick someone, or to change the map."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from overtick.errors import UserError
from overtick.net.limits import SourceBuckets
from overtick.sim.kinds import MatchStage
from overtick.sim.units import ticks
from overtick_server.core.host import Host
from overtick_server.core.poll import Poll
from overtick_server.core.slot import ClientSlot
from overtick_server.jobs import respond

log = logging.getLogger(__name__)

YES, NO = 0, 1
VOTE_TICKS = ticks(30)
CALLS_BURST = 2.0
CALLS_PER_S = 1 / 90


@dataclass(frozen=True)
class Motion:
    question: str
    carry_out: Callable[[], None]
    against: bytes = b""  # The key of the player whom it would kick.


class Votes:
    """A motion passes once over half of the people present say yes. A kick takes two at least."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._calls = SourceBuckets(CALLS_PER_S, CALLS_BURST)
        self._open: tuple[Motion, Poll] | None = None

    def call(self, caller: ClientSlot, motion: Motion, now_s: float) -> None:
        if self._host.poll is not None or self._host.instance.world.match.stage is MatchStage.OVER:
            raise UserError("Another vote is under way.")
        if not self._calls.of(caller.connection.address[0]).take(now_s):
            raise UserError("Wait a minute before you call another vote.")
        poll = self._host.open_poll(motion.question, ["Yes", "No"], VOTE_TICKS)
        poll.cast(caller.actor, YES)
        self._open = motion, poll
        self._tell(f"{caller.name} calls a vote: {motion.question} Type /yes or /no.")

    def cast(self, voter: ClientSlot, option: int) -> None:
        if self._open is None:
            raise UserError("No vote is under way.")
        self._open[1].cast(voter.actor, option)

    def update(self) -> None:
        if self._open is None:
            return
        (motion, poll), host = self._open, self._host
        if host.poll is not poll:  # The match has ended, and taken the vote with it.
            self._open = None
            return
        people = host.players()
        jury = sum(slot.key != motion.against for slot in people)
        needed = max(jury // 2 + 1, 2 if motion.against else 1)
        passed = poll.tallies[YES] >= needed
        if passed or len(people) - poll.tallies[NO] < needed or host.instance.world.tick >= poll.ends_tick:
            self._open = None
            host.close_poll()
            self._tell(f"{motion.question} The vote {'passed' if passed else 'failed'}.")
            if passed:
                respond(self._tell, motion.carry_out)

    def _tell(self, text: str) -> None:
        log.info("%s", text)
        self._host.announce(text)
