"""The colours that depend on the player's settings: those of the teams, and of friends and enemies."""

from typing import Final

from overtick.sim.kinds import Hue, Team
from overtick.sim.world import World
from overtick_client.profile.settings import ColourSettings
from overtick_client.ui.common.theme import AMBER, CYAN, GREEN, VIOLET, WHITE, from_hex, pale


class Palette:
    def __init__(self, colours: ColourSettings) -> None:
        self.enemy: Final = from_hex(colours.enemy)
        self.friend: Final = from_hex(colours.team)
        red, blue = colours.teams
        self._hues: Final = [WHITE, from_hex(red), from_hex(blue), GREEN, AMBER, CYAN, VIOLET]

    def hue(self, hue: Hue) -> int:
        return self._hues[hue.value]

    def team(self, team: Team) -> int:
        return self.hue(Hue.of(team))

    def name(self, world: World, actor: int, viewer: int) -> int:
        """The colour of a player's name. It agrees with their model."""
        if world.traits.teams:
            return pale(self.team(world.team_of(actor)))
        if actor == viewer:
            return WHITE
        return pale(self.friend if world.are_allies(viewer, actor) else self.enemy)
