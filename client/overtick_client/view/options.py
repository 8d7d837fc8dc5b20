"""The player's choices that change the picture."""

from dataclasses import dataclass

from overtick_client.view.scene import Colour


@dataclass
class ViewOptions:
    aspect: float = 16.0 / 9.0
    field_of_view: float = 100.0  # Degrees across a 16:9 window.
    view_bob: bool = True
    enemy_colour: Colour = (1.0, 0.3, 0.15)  # sRGB, as in the settings.
    team_colour: Colour = (0.2, 0.7, 1.0)
    zoom: bool = False  # Whether the zoom key is down. Only a weapon with a scope heeds it.
    show_collision: bool = False
