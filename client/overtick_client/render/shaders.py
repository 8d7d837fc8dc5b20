"""Compiles and caches the GLSL programs in assets/shaders."""

from importlib.resources import files

from overtick_client.render import gl

# Each sampler's name has one texture unit in every program, so a texture is bound once for them all.
UNITS = {"source": 0, "bloom": 1, "probes": 4, "materials": 5, "lightmap": 6, "sky": 7}


class Shaders:
    def __init__(self, ctx: gl.Context) -> None:
        self._ctx = ctx
        self._built: dict[tuple[str, str, str], gl.Program] = {}

    def program(self, name: str, vertex: str = "", **defines: int) -> gl.Program:
        """Links NAME.frag with NAME.vert or `vertex`. Each source follows the defines and common.glsl."""
        header = gl.GLSL_HEADER + "".join(f"#define {key} {int(on)}\n" for key, on in defines.items())
        if (name, vertex, header) not in self._built:
            prelude = f"{header}{_read('common.glsl')}#line 1\n"
            program = self._built[name, vertex, header] = self._ctx.program(
                vertex_shader=prelude + _read(f"{vertex or name}.vert"),
                fragment_shader=prelude + _read(f"{name}.frag"),
            )
            for sampler in UNITS.keys() & set(program):
                program[sampler] = UNITS[sampler]
        return self._built[name, vertex, header]


def attributes(
    program: gl.Program, buffer: gl.Buffer, floats: dict[str, int], usage: str = ""
) -> tuple[gl.Buffer | str, ...]:
    """Describes a buffer to a vertex array, skipping the attributes that the program does not read."""
    layout = " ".join(f"{count}f" if name in program else f"{count}x4" for name, count in floats.items())
    return buffer, layout + usage, *(name for name in floats if name in program)


def _read(name: str) -> str:
    return files("overtick_assets").joinpath("shaders", name).read_text(encoding="utf-8")
