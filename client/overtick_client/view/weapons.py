"""Weapon visuals: each weapon's model, recoil and muzzle flash, in the order of `sim.weapons.WEAPONS`."""

from dataclasses import dataclass
from math import pi, sin
from typing import Final

from overtick.sim.weapons import WEAPONS
from overtick_client.view import palette
from overtick_client.view.actor import Actor
from overtick_client.view.easing import clamp, smoothstep
from overtick_client.view.scene import Colour, Instances, Tint
from overtick_client.view.transform import Transform


@dataclass
class WeaponLook:
    model: str
    colour: Colour
    length: float  # From the grip to the muzzle.
    kick: float  # How far a shot drives it back.
    flash: float  # The radius of the muzzle flash.
    spin: float = 0.0  # Degrees that its action turns for each shot.
    slide: float = 0.0  # How far its action moves forward between shots.


LOOKS: Final = [
    WeaponLook("maul", palette.PINK, 22.0, -2.5, 0.0, spin=120.0, slide=9.0),
    WeaponLook("stinger", palette.GOLD, 25.0, 0.9, 6.0, spin=120.0),
    WeaponLook("scatter", palette.ORANGE, 23.0, 5.0, 11.0, slide=-3.5),
    WeaponLook("mortar", palette.GREEN, 21.0, 3.5, 8.0, spin=60.0),
    WeaponLook("rocket", palette.RED, 22.0, 4.5, 11.0, spin=90.0),
    WeaponLook("arc", palette.CYAN, 22.0, 0.3, 5.0, spin=50.0),
    WeaponLook("lance", palette.MINT, 28.0, 5.5, 9.0, slide=3.5),
    WeaponLook("pulse", palette.VIOLET, 19.0, 1.1, 6.5, spin=72.0),
]
_ACTIONS: Final = [f"{look.model}.action" for look in LOOKS]
_FLASH_S: Final = 0.06
_KICK_S: Final = 0.32
LONG_AGO_S: Final = 1000.0


class Gun:
    """Animates one carried weapon, by the time since its last shot."""

    def __init__(self) -> None:
        self.weapon = 0
        self.since_shot_s = LONG_AGO_S
        self._shots = 0

    def hold(self, weapon: int) -> None:
        if weapon != self.weapon:
            self.weapon = weapon
            self.since_shot_s = LONG_AGO_S

    def shoot(self, weapon: int) -> None:
        self.weapon = weapon
        self.since_shot_s = 0.0
        self._shots += 1

    def recoil(self) -> float:
        """Returns how far the weapon is kicked back: a sharp jolt, and then a slower return."""
        age = self.since_shot_s / _KICK_S
        return LOOKS[self.weapon].kick * min(0.4 + age * 6.0, 1.0) * smoothstep(1.0 - age)

    def flash_radius(self) -> float:
        return LOOKS[self.weapon].flash if self.since_shot_s < _FLASH_S else 0.0

    def draw(self, layer: Instances, transform: Transform, holder: Actor, flash: float) -> None:
        look = LOOKS[self.weapon]
        reloaded = clamp(self.since_shot_s * 1000.0 / WEAPONS[self.weapon].reload_ms, 0.0, 1.0)
        # A slow weapon's lamps go out with the shot, and are back when it can fire again.
        glow = 0.05 + 0.95 * reloaded**3 if look.kick > 2.0 else 1.0
        if holder.overdriven or holder.shielded:
            colour = palette.SHIELD if holder.shielded else palette.OVERDRIVE
            tint = Tint(colour, 1.0 + glow, max(flash, 0.07))
        else:
            tint = Tint(look.colour, glow, flash)
        # The maul strikes at once; a pump waits for the recoil to pass.
        stroke = sin(pi * (reloaded**0.4 if look.kick < 0.0 else smoothstep(reloaded * 1.5 - 0.25)))
        action = transform.moved(look.slide * stroke, 0.0, 0.0).rolled(look.spin * (self._shots + reloaded))
        layer.add(look.model, transform, tint)
        layer.add(_ACTIONS[self.weapon], action, tint)


def draw_at_rest(layer: Instances, weapon: int, transform: Transform, tint: Tint) -> None:
    layer.add(LOOKS[weapon].model, transform, tint)
    layer.add(_ACTIONS[weapon], transform, tint)
