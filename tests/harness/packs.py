"""Small compiled maps and packs for tests, written as Quake 3's compiler lays them out."""

import struct
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from harness.maps import entity, spawn

SOLID, WATER, PLAYER_CLIP, BOT_CLIP = 1, 32, 0x10000, 0x400000
SKY, NO_DRAW = 0x4, 0x80


class Compiler:
    """Makes boxes, of which only the top is drawn. `model` starts the next brush entity."""

    def __init__(self):
        self.shaders, self.planes, self.sides, self.brushes = [], [], [], []
        self.vertices, self.surfaces, self.starts, self.lightmaps = [], [], [(0, 0)], []

    def model(self):
        self.starts.append((len(self.surfaces), len(self.brushes)))
        return f"*{len(self.starts) - 1}"

    def box(self, mins, maxs, name="mine/floor", flags=0, contents=SOLID, light=64, by_corners=False):
        shader = self._shader(name, flags, contents)
        self.brushes.append(struct.pack("<3i", len(self.sides), 6, shader))
        for axis in range(3):
            for sign, distance in ((-1, -mins[axis]), (1, maxs[axis])):
                self.sides.append(struct.pack("<2i", len(self.planes), shader))
                self.planes.append(
                    struct.pack("<4f", *[sign * (axis == each) for each in range(3)], distance)
                )
        (x0, y0, _), (x1, y1, z) = mins, maxs
        corners = [(x0, y0, z), (x0, y1, z), (x1, y1, z), (x1, y0, z)]
        self._surface(shader, 1, corners, -3 if by_corners else len(self.lightmaps), light * by_corners, 0)
        self.lightmaps.append(bytes([0 if by_corners else light]) * (128 * 128 * 3))
        return self

    def hump(self, half, height):
        """A patch round the origin, whose middle control row is raised."""
        points = [(x, y, 0 if y else height) for y in (-half, 0, half) for x in (-half, 0, half)]
        self._surface(self._shader("mine/curve", 0, SOLID), 2, points, -3, 64, 3)
        return self

    def bsp(self, *entities):
        ends = [*self.starts[1:], (len(self.surfaces), len(self.brushes))]
        models = [
            struct.pack("<6f4i", *[0] * 6, surface, surfaces_end - surface, brush, brushes_end - brush)
            for (surface, brush), (surfaces_end, brushes_end) in zip(self.starts, ends, strict=True)
        ]
        text = entity("worldspawn") + "".join(entities or [spawn(-200), spawn(200)])
        lumps = [[text.encode(), b"\0"], self.shaders, self.planes, [], [], [], [], models, self.brushes]
        lumps += [self.sides, self.vertices, [struct.pack("<6i", 0, 1, 2, 0, 2, 3)], [], self.surfaces]
        header, body = b"IBSP" + struct.pack("<i", 46), b""
        for lump in map(b"".join, [*lumps, self.lightmaps, [], [b"visibility"]]):
            header += struct.pack("<2i", 144 + len(body), len(lump))
            body += lump
        return header + body

    def _shader(self, name, flags, contents):
        self.shaders.append(struct.pack("<64s2i", f"textures/{name}".encode(), flags, contents))
        return len(self.shaders) - 1

    def _surface(self, shader, kind, points, lightmap, colour, side):
        head = (shader, -1, kind, len(self.vertices), len(points), 0, 6 * (kind == 1), lightmap)
        self.surfaces.append(struct.pack("<8i64x2i", *head, side, side))
        for x, y, z in points:
            self.vertices.append(
                struct.pack("<10f4B", x, y, z, x / 64, y / 64, 0.5, 0.5, 0, 0, 1, *[colour] * 4)
            )


def yard(**options):
    return Compiler().box((-512, -512, -16), (512, 512, 0), **options)


def picture(colour, kind="TGA", size=(8, 8)):
    Image.new("RGBA" if len(colour) == 4 else "RGB", size, colour).save(file := BytesIO(), kind)
    return file.getvalue()


def write_pack(path, files, compression=ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w", compression) as pack:
        for name, content in files.items():
            pack.writestr(name, content)
    return path
