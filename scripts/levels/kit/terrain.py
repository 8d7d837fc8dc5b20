"""The stages that open-air worlds share, each world building them in its own materials."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .course import Stage, checkpoint, hint, party, secret, train, treasure, way_out
from .obstacles import door
from .ornaments import sconce
from .outlines import Outline, chamfered, inset, polygon, rect
from .parts import Part, Skin, group
from .play import jump_pad, light, teleporter
from .solids import beam, box, loft, prism, stairs
from .structures import border, halo, inlay, stripe
from .walls import Facade, Gate, arch_frame, wall

CROWN_RINGS = [(200, 340), (140, 440), (72, 540)]
STRAFE_GAP, STRAFE_DROP = 348, 96
"""The drop gives a strafer more time to gain, so that the moment of the jump matters less."""

LAWN_DEPTH = 132

Leap = tuple[float, float, float]
"""From one stone to the next: the gap, the step sideways, and the step up."""


@dataclass(frozen=True)
class Terrain:
    """Floors on roots of `under`, which reach `depth` times their own width down and narrow to `taper`.

    `marker` stands at the corners of checkpoints, and `tower` beside doors and round the exit.
    """

    ground: str
    paving: str
    edge: str
    wall: str
    under: str
    depth: float
    taper: float
    marker: Part
    tower: Part

    def isle(self, outline: Outline, z: float = 0, top: str = "") -> Part:
        xs, ys = zip(*outline, strict=True)
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        reach = self.depth * min(max(xs) - min(xs), max(ys) - min(ys), 640)
        neck = inset(outline, 8)
        foot = [(x + (px - x) * self.taper, y + (py - y) * self.taper) for px, py in neck]
        root = loft(foot, z - 32 - reach, neck, z - 32, self.under)
        return prism(outline, z - 32, z, Skin(top or self.ground, self.edge, self.under)) + root

    def path(self, length: float, width: float = 192) -> Stage:
        half = width / 2
        kerb = inlay(rect(0, half - 10, length, half - 5), 0, "glow").both_sides()
        return Stage(self.isle(rect(0, -half, length, half), 0, self.paving) + kerb, (length, 0, 0))

    def steps(self, rise: float, width: float = 192) -> Stage:
        flight = stairs(rise * 2, width, rise, self.wall).at(32, 0)
        return Stage(
            self.isle(rect(0, -width / 2, rise * 2 + 32, width / 2)) + flight, (rise * 2 + 32, 0, rise)
        )

    def court(self, radius: float, turn: float = 0) -> Stage:
        """An octagon, left straight ahead or, by a turn of 90 or -90, to one side."""
        end = (radius + radius * math.cos(math.radians(turn)), radius * math.sin(math.radians(turn)), 0)
        return Stage(self.isle(polygon(radius)).at(radius, 0), end, turn)

    def camp(self, turn: float = 0) -> Stage:
        """A checkpoint that cannot be walked round."""
        marks = inlay(polygon(112), 0, self.paving) + border(polygon(118), 6, 0, "glow2")
        markers = self.marker.at(188, 0).turned(45).around(4)
        return self.court(208, turn) + (marks + markers + checkpoint(0, 0, 0, 320, turn)).at(208, 0)

    def start(self) -> Stage:
        mark = inlay(polygon(136), 0, self.paving) + border(polygon(142), 6, 0, "glow")
        way = stripe((296, 0), (576, 0), 0, 112, self.paving) + self.marker.at(520, 130).both_sides()
        return self.court(288) + (mark + party()).at(160, 0) + way

    def stones(self, leaps: Sequence[Leap], radius: float = 80, last_gap: float = 96) -> Stage:
        """Stepping stones, with treasure on every other one."""
        part, x, y, z = Part(), 0.0, 0.0, 0.0
        for index, (gap, aside, up) in enumerate(leaps):
            x, y, z = x + gap + 2 * radius, y + aside, z + up
            stone = self.isle(chamfered(-radius, -radius, radius, radius, radius * 0.4))
            part += (stone + (Part() if index % 2 else treasure(0, 0))).at(x - radius, y, z)
        return Stage(part, (x + last_gap, y, z))

    def lawn(self, stones: Stage, width: float = 640) -> Stage:
        """A lawn under stepping stones, so that a miss costs only the walk back to a flight of steps."""
        length, half, z = stones.end[0], width / 2, -LAWN_DEPTH
        ground = self.isle(chamfered(-160, -half, length + 96, half, 64), z)
        rise = LAWN_DEPTH - 4  # Just short of the floor, which the landing may run into.
        flight = stairs(256, 96, rise, self.wall).at(256, 0, z, 180)
        landing = box(-128, -48, z, 0, 48, z + rise, Skin(self.paving, self.wall))
        words = hint(440, 0, z, "No harm done. The steps behind you lead back up.", width - 128)
        return stones + ground + words + (flight + landing).at(0, -152)

    def ferry(self, distance: float, rise: float = 0, speed: float = 170) -> Stage:
        """A platform that plies between this shore and the next, along two lit rails."""
        outline = chamfered(8, -88, 184, 88, 24)
        raft = prism(outline, -16, 0, Skin("tread", "hazard"))
        raft += loft(inset(outline, 24), -40, outline, -16, Skin("skip", "metal", "glow2"))
        rails = beam((96, 56, -44), (96 + distance, 56, rise - 44), 6, 6, "glow2").ghost().both_sides()
        return Stage(train(raft, [(distance, 0, rise)], speed) + rails, (distance + 192, 0, rise))

    def flight(self, distance: float, aside: float, rise: float) -> Stage:
        """A jump pad that lands 160 past the end, on whatever comes next."""
        pad = jump_pad((128, 0, 0), (distance + 160, aside, rise), 160)
        return Stage(self.isle(polygon(128), 0, self.paving).at(128, 0) + pad, (distance, aside, rise))

    def runway(self, length: float, gap: float = STRAFE_GAP) -> Stage:
        """Room to gather speed, before a gap that running alone cannot clear.

        The lower floor beyond hides the gap until the last strides, so amber marks the edge.
        """
        chevron = inlay([(0, 0), (-64, 64), (-88, 64), (-24, 0)], 0, "glow2").both_sides()
        marks = group(chevron.at(x, 0) for x in range(round(length) - 96, 200, -240))
        marks += inlay(rect(length - 32, -180, length, 180), 0, "glow_amber")
        marks += arch_frame(352, 300, 24, "glow_amber", pointed=True).at(length - 16, 0, 0, 90)
        marks += light(length - 48, 0, 120, 360, "fire")
        return Stage(self.path(length, 384).part + marks, (length + gap, 0, -STRAFE_DROP))

    def net(self, length: float) -> Part:
        """Catches whoever falls short of a runway's gap, with a teleporter back to the start of the run."""
        middle, z = length + STRAFE_GAP / 2, -STRAFE_DROP - 224
        shelf = self.isle(chamfered(middle - 330, -384, middle + 400, 384, 64), z)
        return shelf + teleporter((middle, 320, z), -90, (length - 640, 0, 0), 0)

    def gatehouse(self, colour: str) -> Stage:
        """A locked door, in a wall too wide and too high to jump round."""
        glow = f"glow_{colour}"
        gate = Gate(160, 0, 0, 0, 160, 192, glow)
        facade = Facade(288, self.wall, sconce(glow), glow)
        stage = self.path(320) + self.isle(rect(128, -256, 192, 256)) + gate.frame()
        stage += wall((128, -256), (128, 256), 0, facade, [gate])
        stage += wall((192, 256), (192, -256), 0, facade, [gate])
        stage += (self.tower + self.isle(polygon(64, 6))).at(160, 280).both_sides()
        stage += (
            box(128, -640, 288, 192, 640, 1024, "clip")
            + box(128, 256, -256, 192, 640, 288, "clip").both_sides()
        )
        return stage + door(160, 192, glow, key=colour).at(160, 0)

    def hideout(self, reward: str = "item_life") -> Part:
        """A ledge below an edge at the origin, out of sight until one looks down, with a pad back up."""
        ledge = self.isle(chamfered(24, -160, 280, 160, 48), -176)
        return ledge + secret(110, -70, -176, reward) + jump_pad((200, 80, -176), (-80, 0, 0), 96)

    def finish(self) -> Stage:
        """The exit, under a crown of rings."""
        towers = self.tower.at(280, 0).turned(45).around(4)
        rings = group(halo(radius, 10, 10, "glow").at(0, 0, z) for radius, z in CROWN_RINGS)
        mark = inlay(polygon(120), 0, "floor_accent") + border(polygon(128), 8, 0, "glow")
        return self.court(320) + (towers + rings + mark + way_out() + light(0, 0, 200, 420)).at(320, 0)
