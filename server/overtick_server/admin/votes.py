"""Voting: the votes that players call, to kick someone or to change the map."""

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
class Proposal:
    question: str
    carry_out: Callable[[], None]
    target_key: bytes = b""  # The key of the player whom it would kick.


class VoteManager:
    """A proposal passes once over half of the people present say yes. A kick needs at least two votes."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._calls = SourceBuckets(CALLS_PER_S, CALLS_BURST)
        self._open: tuple[Proposal, Poll] | None = None

    def start(self, caller: ClientSlot, proposal: Proposal, now_s: float) -> None:
        if self._host.poll is not None or self._host.instance.world.match.stage is MatchStage.OVER:
            raise UserError("Another vote is under way.")
        if not self._calls.of(caller.connection.address[0]).take(now_s):
            raise UserError("Wait a minute before you call another vote.")
        poll = self._host.open_poll(proposal.question, ["Yes", "No"], VOTE_TICKS)
        poll.cast(caller.actor, YES)
        self._open = proposal, poll
        self._announce(f"{caller.name} calls a vote: {proposal.question} Type /yes or /no.")

    def cast(self, voter: ClientSlot, option: int) -> None:
        if self._open is None:
            raise UserError("No vote is under way.")
        self._open[1].cast(voter.actor, option)

    def update(self) -> None:
        if self._open is None:
            return
        (proposal, poll), host = self._open, self._host
        if host.poll is not poll:  # The end of the match has cancelled the vote.
            self._open = None
            return
        people = host.players()
        voters = sum(slot.key != proposal.target_key for slot in people)
        needed = max(voters // 2 + 1, 2 if proposal.target_key else 1)
        passed = poll.tallies[YES] >= needed
        if passed or len(people) - poll.tallies[NO] < needed or host.instance.world.tick >= poll.ends_tick:
            self._open = None
            host.close_poll()
            self._announce(f"{proposal.question} The vote {'passed' if passed else 'failed'}.")
            if passed:
                respond(self._announce, proposal.carry_out)

    def _announce(self, text: str) -> None:
        log.info("%s", text)
        self._host.announce(text)
