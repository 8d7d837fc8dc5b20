"""Small .map files for tests. Points are (x, y, z) tuples.

level = level_of(room(), entity("func_door", box((0, -64, 0), (16, 64, 128)), angle=-1), spawn(-200, 0))
"""

from overtick.maps.load import load_level

TEXTURE = "overtick/floor"


def words(value):
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def face(a, b, c, texture=TEXTURE, mapping="0 0 0 1 1"):
    """The points run clockwise, seen from outside."""
    return f"( {words(a)} ) ( {words(b)} ) ( {words(c)} ) {texture} {mapping}\n"


def box_faces(mins, maxs, texture=TEXTURE, mapping="0 0 0 1 1"):
    """West, south, bottom, east, north, top."""
    (x0, y0, z0), (x1, y1, z1) = mins, maxs
    lower = [((x0, y1, z0), (x0, y0, z1)), ((x0, y0, z1), (x1, y0, z0)), ((x1, y0, z0), (x0, y1, z0))]
    upper = [((x1, y1, z0), (x1, y0, z1)), ((x0, y1, z1), (x1, y1, z0)), ((x1, y0, z1), (x0, y1, z1))]
    planes = [(mins, *points) for points in lower] + [(maxs, *points) for points in upper]
    return [face(*points, texture, mapping) for points in planes]


def brush(faces):
    return "{\n" + "".join(faces) + "}\n"


def box(mins, maxs, texture=TEXTURE):
    return brush(box_faces(mins, maxs, texture))


def ramp(mins, maxs, texture=TEXTURE):
    """A wedge that fills the lower half of a box, rising towards +X."""
    (x0, y0, z0), (x1, y1, _) = mins, maxs
    slope = face((x0, y0, z0), (x0, y1, z0), (x1, y1, maxs[2]), texture)
    return brush([*box_faces(mins, maxs, texture)[1:5], slope])


def room(mins=(-512, -512, 0), maxs=(512, 512, 256), texture=TEXTURE):
    """Six walls, 16 thick, round an empty space."""
    walls = []
    for axis in range(3):
        for start in (mins[axis] - 16, maxs[axis]):
            low, high = [side - 16 for side in mins], [side + 16 for side in maxs]
            low[axis], high[axis] = start, start + 16
            walls.append(box(tuple(low), tuple(high), texture))
    return "".join(walls)


def entity(classname, *brushes, **keys):
    pairs = "".join(f'"{key}" "{words(value)}"\n' for key, value in {"classname": classname, **keys}.items())
    return "{\n" + pairs + "".join(brushes) + "}\n"


def spawn(x=0, y=0, floor=0, angle=0, classname="info_player_deathmatch"):
    return entity(classname, origin=(x, y, floor + 24), angle=angle)


def map_text(*parts, **world_keys):
    """Brushes go into worldspawn, and entities after it."""
    entities = [part for part in parts if part.startswith('{\n"')]
    brushes = [part for part in parts if not part.startswith('{\n"')]
    return entity("worldspawn", *brushes, **world_keys) + "".join(entities)


def level_of(*parts, **world_keys):
    return load_level("test", map_text(*parts, **world_keys).encode())
