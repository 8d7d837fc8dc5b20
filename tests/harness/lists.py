"""Server lists for tests: the real command, and stand-ins that misbehave."""

import contextlib
import gzip
import json
import re
import socketserver
import subprocess
import sys
import threading
import time
from http.client import HTTPConnection


class ListProcess:
    """The real `overtick-list`. Use it in a `with`."""

    def __init__(self, *flags, host="127.0.0.1", port=0):
        command = [sys.executable, "-m", "overtick_server.server_list", "--http", f"{host}:{port}", *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.host = host

    def __enter__(self):
        for line in self.process.stderr:
            if found := re.search(r"listening at (http://.*:(\d+))/", line):
                self.url, self.port = found[1], int(found[2])
                return self
        raise AssertionError("the list did not start")

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def request(self, method, path, body=None, headers=None, source="0.0.0.0"):
        """Returns the response, and its body."""
        with contextlib.closing(HTTPConnection(self.host, self.port, 30, (source, 0))) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read()

    def servers(self):
        time.sleep(0.15)  # To keep within the rate that the list allows.
        return json.loads(self.request("GET", "/servers")[1])


def reply(body, *headers, status="200 OK"):
    head = [f"HTTP/1.1 {status}", f"Content-Length: {len(body)}", "Connection: close", *headers, "", ""]
    return ["\r\n".join(head).encode() + body]


def _dripping():
    yield b"HTTP/1.1 200 OK\r\nX-Slow: "
    for _ in range(1200):
        time.sleep(0.1)
        yield b"z"


# Each gives the pieces of the answer to any request.
BAD_LISTS = {
    "slow": _dripping,
    "huge": lambda: [b"HTTP/1.1 200 OK\r\n\r\n[", *[b" " * 1_000_000] * 200],
    "bomb": lambda: reply(gzip.compress(bytes(20_000_000), 1), "Content-Encoding: gzip"),
    "malformed": lambda: reply(b'[{"name": \xff'),
    "nested": lambda: reply(b'[{"x": ' + b"[" * 100_000),
    "not HTTP": lambda: [b"SSH-2.0-\x1b[2J\r\n"],
    "moved": lambda: reply(b"", "Location: http://127.0.0.1:9/", status="302 Found"),
}


@contextlib.contextmanager
def fake_list(answer, host="127.0.0.1"):
    """Gives the URL of a server that sends the pieces from `answer()`."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with contextlib.suppress(OSError):
                self.request.recv(65536)
                for piece in answer():
                    self.request.sendall(piece)
                self.request.shutdown(1)
                while self.request.recv(65536):  # Closing with a request unread would reset the connection.
                    pass

    with socketserver.ThreadingTCPServer((host, 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://{host}:{server.server_address[1]}"
        finally:
            server.shutdown()
