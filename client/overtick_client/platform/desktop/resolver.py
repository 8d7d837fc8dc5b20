"""DNS lookup in a thread, so that it never holds up a frame."""

import contextlib
import socket
import threading

import ifaddr

from overtick.net.wire import Address

_ADDRESSES_MAX = 4
_ANY_REMOTE_HOST = ("192.0.2.1", 9)  # This address is reserved for documentation.


class Lookup:
    """A `PendingServer` for a host name. The lookup starts at once."""

    def __init__(self, server: Address) -> None:
        self.addresses: list[Address] = []
        self.failure = ""
        # The thread is a daemon, so that a slow lookup does not hold up quitting.
        threading.Thread(target=self._resolve, args=server, daemon=True).start()

    @property
    def done(self) -> bool:
        return bool(self.addresses or self.failure)

    def stop(self) -> None:
        """Does nothing, as the system's resolver cannot be interrupted."""

    def _resolve(self, host: str, port: int) -> None:
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)
        except (OSError, UnicodeError) as error:
            self.failure = f"Cannot find the host {host}: {getattr(error, 'strerror', error)}."
        else:
            self.addresses = list(dict.fromkeys((str(each[4][0]), port) for each in found))[:_ADDRESSES_MAX]


def local_address() -> str:
    """Returns this machine's IPv4 address on its local network, or loopback if it has none.

    The list of adapters includes virtual and disconnected ones, so it is used only with no default route.
    """
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ANY_REMOTE_HOST)  # For UDP this asks the routing table, and sends nothing.
        return str(probe.getsockname()[0])
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return next((each for each in addresses if not each.startswith(("127.", "169.254."))), "127.0.0.1")
