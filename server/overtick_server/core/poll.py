"""Poll: a question that the players vote on. Clients see it as the replicated Ballot component."""

from overtick.sim.registry import MATCH
from overtick.sim.replicated import Ballot
from overtick.sim.world import World
from overtick.text import cut_to_bytes

# A ballot must fit the least room that a snapshot has for components, or it would never be sent.
_TEXT_BYTES_MAX = 256
_QUESTION_BYTES_MAX = 128
_OPTION_BYTES_MAX = 64


class Poll:
    """A poll only counts votes. Whoever opened it decides when it is settled, and closes it."""

    def __init__(self, world: World, question: str, options: list[str], duration_ticks: int) -> None:
        self.ends_tick = world.tick + duration_ticks
        self._world = world
        self._question = cut_to_bytes(question, _QUESTION_BYTES_MAX)
        share_bytes = (_TEXT_BYTES_MAX - len(self._question.encode())) // max(1, len(options))
        self._options = tuple(cut_to_bytes(option, min(share_bytes, _OPTION_BYTES_MAX)) for option in options)
        self._votes: dict[int, int] = {}
        self._publish()

    @property
    def tallies(self) -> tuple[int, ...]:
        votes = list(self._votes.values())
        return tuple(votes.count(option) for option in range(len(self._options)))

    @property
    def leading_option(self) -> int:
        """The first of the options with the most votes."""
        return self.tallies.index(max(self.tallies)) if self._options else 0

    def cast(self, actor: int, option: int | None) -> None:
        """A player has one vote, and may change it; None takes it back."""
        self._votes.pop(actor, None)
        if option is not None and option < len(self._options):
            self._votes[actor] = option
        self._publish()

    def _publish(self) -> None:
        self._world.publish(MATCH, Ballot(self._question, self._options, self.tallies, self.ends_tick))
