"""Shader programs, and the vertex arrays that feed them."""

from collections.abc import Iterator, Sequence
from typing import Any

from overtick.errors import UserError
from overtick_client.render.webgl.buffer import Buffer
from overtick_client.render.webgl.calls import Calls

TRIANGLES = 4


class Program:
    """It contains the names of its active attributes and uniforms, and takes a uniform's value by name."""

    def __init__(self, gl: Calls, vertex_shader: str, fragment_shader: str) -> None:
        self._gl = gl
        self.handle = handle = _linked(gl, vertex_shader, fragment_shader)
        count = gl.getProgramParameter(handle, gl.ACTIVE_ATTRIBUTES)
        names = [gl.getActiveAttrib(handle, index).name for index in range(count)]
        self.attributes = {name: gl.getAttribLocation(handle, name) for name in names}
        count = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS)
        setters = {gl.FLOAT: gl.uniform1f, gl.FLOAT_VEC2: gl.uniform2f, gl.FLOAT_VEC3: gl.uniform3f}
        setters |= {gl.FLOAT_VEC4: gl.uniform4f}
        self._uniforms = {
            uniform.name: (setters.get(uniform.type, gl.uniform1i), place)
            for uniform in (gl.getActiveUniform(handle, index) for index in range(count))
            if (place := gl.getUniformLocation(handle, uniform.name))  # A block's members have none.
        }
        self._values: dict[str, object] = {}

    def __iter__(self) -> Iterator[str]:
        return iter((*self.attributes, *self._uniforms))

    def __setitem__(self, name: str, value: float | tuple[float, ...]) -> None:
        if self._values.get(name) != value:
            self._values[name] = value
            setter, place = self._uniforms[name]
            self._gl.useProgram(self.handle)
            setter(place, *(value if isinstance(value, tuple) else (value,)))


class VertexArray:
    """Each item of `content` is a buffer, its layout of floats, such as "3f 2x4 4f/i", and their names."""

    def __init__(
        self,
        gl: Calls,
        program: Program,
        content: Sequence[tuple[Any, ...]],
        indices: Buffer | None,
        index_bytes: int,
    ) -> None:
        self.program = program
        self._gl = gl
        self._handle = gl.createVertexArray()
        self._index_bytes = index_bytes if indices else 0
        gl.bindVertexArray(self._handle)
        counts = [self._attach(buffer, layout, iter(names)) for buffer, layout, *names in content]
        self._count = indices.size // index_bytes if indices else counts[0] if counts else 0
        if indices:
            indices.bind(gl.ELEMENT_ARRAY_BUFFER)

    def render(self, mode: int = TRIANGLES, vertices: int = -1, first: int = 0, instances: int = 1) -> None:
        count = self._count if vertices < 0 else vertices
        self._gl.render(self.program.handle, self._handle, mode, first, count, instances, self._index_bytes)

    def _attach(self, buffer: Buffer, layout: str, names: Iterator[str]) -> int:
        """Returns how many rows the buffer holds."""
        gl, fields = self._gl, layout.removesuffix("/i").split()
        stride, offset = sum(4 * int(field[0]) for field in fields), 0
        buffer.bind(gl.ARRAY_BUFFER)
        for field in fields:
            if field.endswith("f"):
                place = self.program.attributes[next(names)]
                gl.enableVertexAttribArray(place)
                gl.vertexAttribPointer(place, int(field[0]), gl.FLOAT, False, stride, offset)
                gl.vertexAttribDivisor(place, int(layout.endswith("/i")))
            offset += 4 * int(field[0])
        return buffer.size // stride


def _linked(gl: Calls, vertex_shader: str, fragment_shader: str) -> Any:
    program, shaders = gl.createProgram(), []
    for kind, source in ((gl.VERTEX_SHADER, vertex_shader), (gl.FRAGMENT_SHADER, fragment_shader)):
        shaders.append(shader := gl.createShader(kind))
        gl.shaderSource(shader, source)
        gl.compileShader(shader)
        gl.attachShader(program, shader)
    gl.linkProgram(program)
    if not gl.getProgramParameter(program, gl.LINK_STATUS):
        logs = [*map(gl.getShaderInfoLog, shaders), gl.getProgramInfoLog(program)]
        raise UserError(f"The browser refused a shader: {' '.join(map(str, logs))}")
    return program
