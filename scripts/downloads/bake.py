"""Shows each shipped map once, off screen, which fills the cache with its light, faces, models and sky."""

import moderngl

from overtick.files.maps import find_map, read_level, shipped_maps
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.render.renderer import Renderer

_SIZE = (64, 64)


def main() -> None:
    context = moderngl.create_context(standalone=True, backend="egl")  # type: ignore[arg-type]
    context.simple_framebuffer(_SIZE).use()
    renderer = Renderer(DESKTOP.start_subprogram, _SIZE, "low", ctx=context)
    for name in shipped_maps():
        renderer.set_level(read_level(find_map(name)))
        renderer.store_sky()
        renderer.wait_for_light()


if __name__ == "__main__":
    main()
