"""Sound cues: every sound by name, with how it is synthesised, how loud it is, and how far it carries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from overtick_client.audio import ambience, bodies, weapons
from overtick_client.audio.synth import Synth, Wave, after, mix

Bus = Literal["effects", "interface", "hits", "ambient"]  # Each has a volume in the settings.
Recipe = Callable[[Synth], Wave]


@dataclass(frozen=True)
class Cue:
    recipe: Recipe
    volume: float
    range: float = 0.0  # The distance at which it is half as loud; 0 if it is not positional.
    takes: int = 1
    loops: bool = False
    bus: Bus = "effects"


def _tune(*notes: float, step: float = 0.06, decay: float = 0.08) -> Recipe:
    return lambda s: s.room(s.tune(notes, step, decay), decay, 0.2)


def _fanfare(*notes: float, step: float = 0.13) -> Recipe:
    """A tune over a swelling bass on its last note."""
    bass = 110 * 2 ** (notes[-1] % 12 / 12)
    return lambda s: s.room(
        mix(s.tune(notes, step, 0.2), 0.6 * s.tone(bass, bass, 0.22, step * (len(notes) - 1), rasp=2)), 0.2
    )


def _gear(pitch: float, *notes: float) -> Recipe:
    """A latch closing, and then a tune."""
    return lambda s: mix(
        s.clang(pitch, 0.03), 0.5 * s.hiss(800, 5000, 0.01), after(0.05, s.tune(notes, 0.06, 0.05))
    )


def _hit(s: Synth) -> Wave:
    return mix(s.tone(1500, 1320, 0.022, rasp=0.6), 0.4 * s.hiss(4000, 9000, 0.003))


def _kill(s: Synth) -> Wave:
    return s.room(mix(s.tone(220, 60, 0.06), s.tune((12, 19, 24), 0.045, 0.13)), 0.12)


def _medal(pitch: float, *notes: float, step: float = 0.08) -> Recipe:
    """A medal is struck, and then rings."""
    return lambda s: s.room(mix(0.8 * s.clang(pitch, 0.07), after(0.04, s.tune(notes, step, 0.16))), 0.2)


def _bed(recipe: Recipe, volume: float, reach: float = 0.0) -> Cue:
    return Cue(recipe, volume, reach, loops=True, bus="ambient")


CUES = {
    "move": Cue(lambda s: s.bell(19, 0.012), 0.14, bus="interface"),
    "accept": Cue(_tune(12, 19, step=0.05, decay=0.04), 0.25, bus="interface"),
    "back": Cue(_tune(10, 3, step=0.05, decay=0.04), 0.22, bus="interface"),
    "chat": Cue(_tune(22, 22, step=0.07, decay=0.02), 0.16, bus="interface"),
    "spawn": Cue(_tune(-12, -5, 0, 7, step=0.035, decay=0.1), 0.25, 400),
    "step": Cue(bodies.step, 0.24, 420, takes=4),
    "jump": Cue(bodies.jump, 0.24, 420, takes=2),
    "land": Cue(bodies.land, 0.4, 420, takes=2),
    "maul": Cue(weapons.maul, 0.35, 300, takes=2),
    "stinger": Cue(weapons.stinger, 0.36, 700, takes=4),
    "scatter": Cue(weapons.scatter, 0.6, 800, takes=2),
    "mortar": Cue(weapons.mortar, 0.5, 600),
    "rocket": Cue(weapons.rocket, 0.52, 700, takes=2),
    "arc": Cue(weapons.arc, 0.24, 700, takes=4),
    "lance": Cue(weapons.lance, 0.56, 1100),
    "pulse": Cue(weapons.pulse, 0.32, 600, takes=3),
    "explosion": Cue(weapons.explosion, 0.8, 800, takes=2),
    "fizzle": Cue(weapons.fizzle, 0.2, 250, takes=3),
    "ricochet": Cue(weapons.ricochet, 0.2, 200, takes=4),
    "smash": Cue(weapons.smash, 0.5, 400),
    "bounce": Cue(weapons.bounce, 0.35, 400, takes=3),
    "switch": Cue(weapons.switch, 0.2),
    "flight": Cue(lambda s: s.drone(75, 250, 1800, 1.5), 0.3, 160, loops=True),
    "hit": Cue(_hit, 0.34, bus="hits"),
    "kill": Cue(_kill, 0.5, bus="hits"),
    "pain": Cue(bodies.pain, 0.36, 420, takes=3),
    "death": Cue(bodies.death, 0.5, 600, takes=2),
    "splash": Cue(bodies.splash, 0.35, 400, takes=2),
    "pad": Cue(bodies.pad, 0.42, 550),
    "teleport": Cue(bodies.teleport, 0.4, 550),
    "door": Cue(bodies.door, 0.3, 350),
    "lift": Cue(bodies.lift, 0.34, 350),
    "halt": Cue(bodies.halt, 0.34, 350),
    "motor": Cue(lambda s: s.drone(62, 150, 700, 0.35), 0.1, 200, loops=True),
    "shard": Cue(_tune(19, 24, step=0.04, decay=0.04), 0.22, 350),
    "health": Cue(_tune(7, 11, 14), 0.3, 400),
    "mega": Cue(_tune(0, 7, 11, 14, 19, decay=0.14), 0.38, 700),
    "armour": Cue(_gear(330, -5, 2), 0.36, 600),
    "ammo": Cue(_gear(760, 5), 0.26, 300),
    "weapon": Cue(_gear(480, 0, 12), 0.36, 450),
    "power": Cue(_fanfare(-12, -5, 0, 3, 12, step=0.08), 0.5, 2000),
    "treasure": Cue(_tune(26, 31, step=0.07, decay=0.1), 0.26, 350),
    "prize": Cue(_tune(12, 16, 19, 24, 28, step=0.07, decay=0.12), 0.36, 500),
    "count": Cue(_tune(0, decay=0.1), 0.4),
    "go": Cue(_fanfare(12, 7, 0, step=0.004), 0.5),
    "won": Cue(_fanfare(0, 4, 7, 12, 16, 12), 0.5),
    "lost": Cue(_fanfare(3, 2, -2, -5, step=0.2), 0.45),
    "flag_ours": Cue(_fanfare(0, 7, 12, step=0.1), 0.42),
    "flag_theirs": Cue(_tune(13, 7, 13, 7, 13, 7, step=0.12), 0.42),
    "flag_dropped": Cue(_tune(7, 1, step=0.12, decay=0.12), 0.38),
    "flag_returned": Cue(_tune(12, 7, 12, step=0.09, decay=0.12), 0.38),
    "double_kill": Cue(_medal(520, 12, 19), 0.45),
    "triple_kill": Cue(_medal(620, 12, 19, 24, step=0.07), 0.48),
    "streak": Cue(_medal(300, 0, 4, 7, 12), 0.45),
    "long_streak": Cue(_medal(240, 0, 4, 7, 12, 16, 19, 24, step=0.06), 0.5),
    "mid_air": Cue(lambda s: s.room(mix(s.tone(300, 1800, 0.07, 0.05), after(0.14, s.bell(31))), 0.2), 0.45),
    "defence": Cue(_medal(180, -5, 0, -5, 7, step=0.1), 0.45),
    "lead_taken": Cue(_tune(7, 12, 16, step=0.1, decay=0.14), 0.34),
    "lead_lost": Cue(_tune(10, 6, 1, step=0.1, decay=0.14), 0.34),
    "lead_tied": Cue(_tune(7, 7, step=0.14, decay=0.12), 0.3),
    "last_frags": Cue(_fanfare(5, 6, step=0.16), 0.38),
    "last_minute": Cue(_fanfare(0, -5, 0, -5, step=0.22), 0.42),
    "ping": Cue(_tune(24, 29, step=0.05, decay=0.06), 0.28),
    "order": Cue(_gear(900, 14, 17), 0.26),
    "breeze": _bed(ambience.breeze, 0.075),
    "cold_wind": _bed(ambience.cold_wind, 0.075),
    "machinery": _bed(ambience.machinery, 0.075),
    "furnace": _bed(ambience.furnace, 0.09),
    "station": _bed(ambience.station, 0.04),
    "underwater": _bed(ambience.underwater, 0.16),
    "lava": _bed(ambience.lava, 0.22, 160),
    "water": _bed(ambience.water, 0.1, 140),
}
