"""Parsing and formatting of network addresses, such as HOST:PORT, and of invitations."""

import re
from urllib.parse import urlsplit

from overtick.errors import UserError
from overtick.net.wire import BROWSER_PORT_OFFSET, Address

DEFAULT_PORT = 28128
INVITATION_SCHEME = "overtick://"

# Chat programs and browsers add a slash before the fingerprint.
_INVITATION = re.compile(rf"{INVITATION_SCHEME}([^/#]*)/?(?:#(.*))?", re.IGNORECASE | re.DOTALL)
_FINGERPRINT = re.compile(r"[0-9a-f]{32}([0-9a-f]{32})?", re.IGNORECASE)


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    """Reads HOST, HOST:PORT, an IPv6 address, [IPv6]:PORT, or the address in an invitation."""
    written, _ = _split_invitation(text)
    netloc = f"[{written}]" if written.count(":") > 1 and "[" not in written else written
    try:
        parts = urlsplit(f"//{netloc}")
        if parts.hostname and parts.netloc == netloc and "@" not in netloc:
            return parts.hostname, default_port if parts.port is None else parts.port
    except ValueError:
        pass
    raise UserError(
        f"{text[:300]!r} is not an address. Write HOST, HOST:PORT or [IPv6]:PORT, with a port up to 65535, "
        f"or paste an {INVITATION_SCHEME} invitation."
    )


def format_address(address: Address) -> str:
    host, port = address[0], address[1] % BROWSER_PORT_OFFSET  # A browser's real port.
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def format_invitation(address: Address, fingerprint: str) -> str:
    return f"{INVITATION_SCHEME}{format_address(address)}#{fingerprint}"


def format_link(gateway: Address, fingerprint: str) -> str:
    """The browser's link. A browser keeps what follows the # to itself, and the page checks the key by it."""
    return f"http://{format_address(gateway)}/#{fingerprint}"


def invited_key(text: str) -> bytes | None:
    """Returns the start of the key that an invitation expects its server to have, or None for an address."""
    return _split_invitation(text)[1]


def _split_invitation(text: str) -> tuple[str, bytes | None]:
    invitation = _INVITATION.fullmatch(text.strip())
    if invitation is None:
        return text.strip(), None
    if invitation[2] is None:
        return invitation[1], None
    digits = invitation[2].replace("-", "")
    if not _FINGERPRINT.fullmatch(digits):
        raise UserError(
            "The invitation's fingerprint, after the #, is cut short or mistyped. Copy all of it."
        )
    return invitation[1], bytes.fromhex(digits)
