"""The bots of one match."""

from random import Random

from overtick.sim.command import Command
from overtick.sim.events import Event
from overtick.sim.simulation import Simulation

DEFAULT_SKILL = 3


class Crew:
    """Bots stand still until they are given the map's navigation."""

    def __init__(self, simulation: Simulation, random: Random) -> None:
        self._skills: dict[int, int] = {}

    def next_name(self) -> str:
        return "Bot"

    def add(self, actor: int, skill: int) -> None:
        """Skills run from 1 to 5."""
        self._skills[actor] = skill

    def remove(self, actor: int) -> None:
        del self._skills[actor]

    def think(self, events: list[Event]) -> dict[int, Command]:
        """Each bot's command for the next tick, given what happened in the last."""
        return {}
