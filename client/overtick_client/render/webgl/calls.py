"""Calls into the page's WebGL2 context."""

from typing import Any


class Calls:
    """The context's methods and constants, by their names in WebGL. Each is looked up once, which is slow.

    `withBuffers(NAME, ...)` calls a method with Python's buffers as arguments. Like `upload` and `render`,
    it is the page's addition, in web/graphics.js.
    """

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(self._context, name))
        return value
