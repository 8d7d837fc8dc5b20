"""Stateless handshake cookies: they prove that a sender can receive at the address that it claims."""

import hmac

from overtick.net.wire import COOKIE_BYTES, Address

PERIOD_S = 10.0


class Cookies:
    """Issues and checks cookies. A cookie is valid for between one and two periods."""

    def __init__(self, secret: bytes, length: int = COOKIE_BYTES) -> None:
        self._secret = secret
        self._length = length

    def issue(self, address: Address, now_s: float, subject: bytes = b"") -> bytes:
        text = f"{int(now_s // PERIOD_S)} {address[0]} {address[1]} ".encode() + subject
        return hmac.digest(self._secret, text, "sha256")[: self._length]

    def accepts(self, cookie: bytes, address: Address, now_s: float, subject: bytes = b"") -> bool:
        times_s = (now_s, now_s - PERIOD_S)
        return any(hmac.compare_digest(cookie, self.issue(address, time_s, subject)) for time_s in times_s)
