"""Renders the menus' picture of each shipped map, or of those named: python scripts/map_pictures.py [MAP...]

The camera is the map's worldspawn key `_picture`: x, y, z, yaw and pitch. It needs EGL, and no display.
"""

import sys

import moderngl

from overtick.files.maps import find_map, read_level, shipped_maps
from overtick.geom.vec import Vec3
from overtick.maps.level import numbers_in
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.render.renderer import Renderer
from overtick_client.ui.common.pictures import PICTURE_FOLDER
from overtick_client.view.scene import Camera, Scene

SIZE = (1600, 900)


def main() -> None:
    context = moderngl.create_context(standalone=True, backend="egl")  # type: ignore[arg-type]
    context.simple_framebuffer(SIZE).use()
    renderer = Renderer(DESKTOP.start_subprogram, SIZE, "high", render_scale=1.25, ctx=context)
    for name in sys.argv[1:] or shipped_maps():
        level = read_level(find_map(name))
        x, y, z, yaw, pitch = numbers_in(level.entities[0].text("_picture"))
        scene = Scene(Camera(Vec3(x, y, z), yaw, pitch), 1.0)
        renderer.set_level(level)
        renderer.wait_for_light()
        renderer.draw(scene)
        renderer.picture().save(PICTURE_FOLDER / f"{name}.jpg", quality=80, optimize=True)
        print(name)


if __name__ == "__main__":
    main()
