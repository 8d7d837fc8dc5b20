"""The player's choices that change the picture."""

from dataclasses import dataclass

from overtick.sim.kinds import Team
from overtick_client.profile.settings import WeaponPlace
from overtick_client.view.palette import from_srgb
from overtick_client.view.scene import Colour


@dataclass
class ViewOptions:
    aspect: float = 16.0 / 9.0
    field_of_view: float = 100.0  # Degrees across a 16:9 window.
    view_bob: bool = True
    enemy_colour: Colour = (1.0, 0.3, 0.15)  # sRGB, as in the settings.
    team_colour: Colour = (0.2, 0.7, 1.0)
    red_colour: Colour = (1.0, 0.16, 0.27)
    blue_colour: Colour = (0.2, 0.59, 1.0)
    weapon: WeaponPlace = "right"
    zoom: bool = False  # Whether the zoom key is down. Only a weapon with a scope heeds it.
    chase: bool = False  # Whether the camera is behind the followed player. The look then orbits them.
    through_walls: bool = False
    show_collision: bool = False

    def shade_of(self, team: Team) -> Colour:
        """In linear light."""
        return from_srgb(self.red_colour if team is Team.RED else self.blue_colour)
