"""What the join page knows of servers. It asks only those that the player has put on show."""

from overtick.net.address import format_address
from overtick.net.wire import Address
from overtick_client.platform.query import ServerInfo, ServerQuery


class ServerBrowser:
    def __init__(self) -> None:
        self._query = ServerQuery()
        self._resolved: dict[str, Address] = {}
        self._answers_due_s = 0.0

    def close(self) -> None:
        self._query.close()

    def refresh(self, addresses: list[str] | None, now_s: float) -> None:
        pass

    def poll(self, now_s: float) -> None:
        self._query.poll(now_s)

    def is_waiting(self, now_s: float) -> bool:
        return now_s < self._answers_due_s

    def found(self) -> list[str]:
        return [format_address(address) for address in self._query.servers]

    def info(self, address: str) -> ServerInfo | None:
        return None
