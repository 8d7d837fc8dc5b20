"""Voting: the votes that players call, to kick someone or to change the map."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from overtick.net.limits import SourceBuckets
from overtick.sim.kinds import MatchStage
from overtick.sim.units import ticks
from overtick_server.admin.administration import Administration
from overtick_server.admin.arguments import as_rotation_entry
from overtick_server.admin.bans import Ban
from overtick_server.admin.chat_limiter import ChatLimiter
from overtick_server.admin.own_plugin import OwnPlugin
from overtick_server.core.poll import Poll
from overtick_server.jobs import log_answer, respond
from overtick_server.maps.rotation import map_names
from overtick_server.plugins import Caller, Player, Refusal, Role, command
from overtick_server.plugins.player import actor_of

log = logging.getLogger(__name__)

YES, NO = 0, 1
VOTE_TICKS = ticks(30)
VOTE_BAN_S = 600
CALLS_BURST = 2.0
CALLS_PER_S = 1 / 90
_USAGE = "kick PLAYER | map MAP [MODE]"


@dataclass(frozen=True)
class Proposal:
    question: str
    carry_out: Callable[[], None]
    target_key: bytes = b""  # The key of the player whom it would kick.


class VoteManager(OwnPlugin):
    """A proposal passes once over half of the people present say yes. A kick needs at least two votes."""

    def __init__(self, admin: Administration, chat_limiter: ChatLimiter) -> None:
        super().__init__(admin)
        self._chat_limiter = chat_limiter
        self._calls = SourceBuckets(CALLS_PER_S, CALLS_BURST)
        self._open: tuple[Proposal, Poll] | None = None

    def on_load(self) -> None:
        self.every(0.25, self.update)

    @command(usage=_USAGE)
    def vote(self, caller: Caller, kind: str, what: str, *more: str) -> None:
        """Calls a vote."""
        if not self.admin.config.voting:
            raise Refusal("Voting is off on this server.")
        self._chat_limiter.check_unmuted(caller.player)
        if kind.lower() == "kick":
            self._start(caller.player, self._kick_proposal(" ".join((what, *more))))
        elif kind.lower() == "map":
            self._start(caller.player, self._map_proposal(what, " ".join(more)))
        else:
            raise Refusal(f"Usage: vote {_USAGE}")

    @command()
    def yes(self, caller: Caller) -> None:
        """Votes for the open question."""
        self._cast(caller.player, YES)

    @command()
    def no(self, caller: Caller) -> None:
        """Votes against the open question."""
        self._cast(caller.player, NO)

    def _kick_proposal(self, who: str) -> Proposal:
        person = self.person(who)
        if person.role is not Role.PLAYER:
            raise Refusal(
                f"{'An admin' if person.role is Role.ADMIN else 'A moderator'} cannot be voted out."
            )

        def kick() -> None:
            ban = Ban(person.key, person.name, "voted out", int(self.admin.access.bans.clock()) + VOTE_BAN_S)
            self.admin.ban(ban, f"Banned {person.name} by vote.", log_answer)

        return Proposal(f"Kick {person.name}?", kick, bytes.fromhex(person.key))

    def _map_proposal(self, name: str, mode: str) -> Proposal:
        # A player may name a listed map only, never a path on this machine.
        if name.lower() not in map(str.lower, map_names(self.admin.config)):
            raise Refusal(f"There is no map '{name}'. /maps lists them.")
        entry, cycle = as_rotation_entry(name, mode), self.admin.map_cycle
        question = f"Play {entry.mode} on {name}?" if mode else f"Play {name}?"
        return Proposal(question, lambda: cycle.load_and_start(entry, cycle.report))

    def _start(self, caller: Player, proposal: Proposal) -> None:
        if self.host.poll is not None or self.host.instance.world.match.stage is MatchStage.OVER:
            raise Refusal("Another vote is under way.")
        if not self._calls.of(caller.address).take(self.admin.now_s):
            raise Refusal("Wait a minute before you call another vote.")
        poll = self.host.open_poll(proposal.question, ["Yes", "No"], VOTE_TICKS)
        poll.cast(actor_of(caller), YES)
        self._open = proposal, poll
        self._announce(f"{caller.name} calls a vote: {proposal.question} Type /yes or /no.")

    def _cast(self, voter: Player, option: int) -> None:
        if self._open is None:
            raise Refusal("No vote is under way.")
        self._open[1].cast(actor_of(voter), option)

    def update(self) -> None:
        if self._open is None:
            return
        (proposal, poll), host = self._open, self.host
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
        self.host.announce(text)
