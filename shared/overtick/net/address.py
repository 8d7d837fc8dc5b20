"""Parsing and formatting of network addresses, such as HOST:PORT."""

from urllib.parse import urlsplit

from overtick.errors import UserError
from overtick.net.wire import Address

DEFAULT_PORT = 28128


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    """Reads HOST, HOST:PORT, an IPv6 address, or [IPv6]:PORT."""
    written = text.strip()
    netloc = f"[{written}]" if written.count(":") > 1 and "[" not in written else written
    try:
        parts = urlsplit(f"//{netloc}")
        if parts.hostname and parts.netloc == netloc and "@" not in netloc:
            return parts.hostname, default_port if parts.port is None else parts.port
    except ValueError:
        pass
    raise UserError(
        f"{text!r} is not an address. Write HOST, HOST:PORT or [IPv6]:PORT, with a port up to 65535."
    )


def format_address(address: Address) -> str:
    host, port = address
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
