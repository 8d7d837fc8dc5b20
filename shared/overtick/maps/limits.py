"""How large a map may be. A map past a limit is refused; a brush or a picture past one is left out."""

from typing import Final

FILE_BYTES_MAX: Final = 64 * 1024 * 1024
BRUSHES_MAX: Final = 50_000
FACES_PER_BRUSH_MAX: Final = 256
ENTITIES_MAX: Final = 16_384
LOGIC_ENTITIES_MAX: Final = 2_048
PATCH_SIDE_MAX: Final = 99
PATCH_FACETS_MAX: Final = 100_000
FAULTS_MAX: Final = 100_000
EXTENT_MAX: Final = 65_536

TRIANGLES_MAX: Final = 500_000
SHADERS_MAX: Final = 4_096
PICTURES_MAX: Final = 192  # With our own materials, within the 256 layers that every OpenGL 3.3 has.
PICTURE_BYTES_MAX: Final = 16 * 1024 * 1024
