"""The identity of a player or a server: an X25519 key pair."""

import os
from collections.abc import Callable

from overtick.net.crypto import X25519Key

KEY_BYTES = 32

# A function that returns the given number of random bytes. Tests pass a seeded one.
Entropy = Callable[[int], bytes]


class Identity:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._key = X25519Key(secret)
        self.public = self._key.public

    @staticmethod
    def generate(entropy: Entropy = os.urandom) -> "Identity":
        return Identity(entropy(KEY_BYTES))

    def agree(self, public: bytes) -> bytes:
        """The shared secret. Raises ValueError for a key that would make it predictable."""
        return self._key.exchange(public)


def fingerprint(public: bytes) -> str:
    """The first half of a key in groups, for people to compare. `public.hex()` is the form they type."""
    return public[: KEY_BYTES // 2].hex("-", 2)
