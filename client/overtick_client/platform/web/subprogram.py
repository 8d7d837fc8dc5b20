"""Inside a Web Worker: runs a module as a program, with messages for its standard streams."""

import runpy
import sys
from collections.abc import Callable
from io import BytesIO, TextIOWrapper

from msgspec import msgpack


class _Output(BytesIO):
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send

    def flush(self) -> None:
        if output := self.getvalue():
            self._send(output)
            self.seek(self.truncate(0))


def main(argument: bytes, send: Callable[[bytes], None]) -> None:
    module, source = msgpack.decode(argument, type=tuple[str, bytes])
    sys.stdin, sys.stdout = TextIOWrapper(BytesIO(source)), TextIOWrapper(_Output(send))
    runpy.run_module(module, run_name="__main__")
    send(b"")
