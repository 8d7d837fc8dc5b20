"""Vertex, index and uniform buffers."""

from typing import Any

import numpy as np

from overtick_client.render.webgl.calls import Calls


class Buffer:
    """WebGL fixes at the first bind whether a buffer holds indices, so the upload waits for that."""

    def __init__(self, gl: Calls, data: Any, dynamic: bool) -> None:
        self.size = memoryview(data).nbytes
        self._gl = gl
        self._handle = gl.createBuffer()
        self._usage = gl.DYNAMIC_DRAW if dynamic else gl.STATIC_DRAW
        self._first_data = data
        self._is_orphaned = False

    def bind(self, target: int) -> None:
        self._gl.bindBuffer(target, self._handle)
        if self._first_data is not None:
            self._gl.withBuffers("bufferData", target, self._first_data, self._usage)
            self._first_data = None

    def bind_to_uniform_block(self, binding: int) -> None:
        self.bind(self._gl.UNIFORM_BUFFER)
        self._gl.bindBufferBase(self._gl.UNIFORM_BUFFER, binding, self._handle)

    def orphan(self, _size: int = -1) -> None:
        """The next `write` replaces the storage, with its own size."""
        self._is_orphaned = True

    def write(self, data: Any) -> None:
        if self._first_data is not None:
            self.bind(self._gl.COPY_WRITE_BUFFER)
        view = np.frombuffer(data, np.uint8)
        usage, self._is_orphaned = self._usage if self._is_orphaned else 0, False
        self._gl.upload(self._handle, view.__array_interface__["data"][0], len(view), usage)
