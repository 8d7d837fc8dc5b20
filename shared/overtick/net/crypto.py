"""Cryptographic primitives: from the `cryptography` package, or in a browser from the page's libraries."""

import sys

__all__ = ["ChaCha20Poly1305", "InvalidTag", "X25519Key"]

if sys.platform == "emscripten":
    from overtick_crypto import decrypt, encrypt, exchange, public_key  # type: ignore[import-not-found]

    class InvalidTag(Exception):  # noqa: N818 (It has the name that `cryptography` gives it.)
        """A message was altered or forged."""

    class ChaCha20Poly1305:
        def __init__(self, key: bytes) -> None:
            self._key = key

        def encrypt(self, nonce: bytes, plain: bytes, header: bytes) -> bytes:
            return bytes(encrypt(self._key + nonce + header + plain, len(header)).to_bytes())

        def decrypt(self, nonce: bytes, sealed: bytes, header: bytes) -> bytes:
            if (plain := decrypt(self._key + nonce + header + sealed, len(header))) is None:
                raise InvalidTag
            return bytes(plain.to_bytes())

    class X25519Key:
        def __init__(self, secret: bytes) -> None:
            self._secret = secret
            self.public: bytes = public_key(secret).to_bytes()

        def exchange(self, public: bytes) -> bytes:
            if (shared := exchange(self._secret, public)) is None:
                raise ValueError("not a usable public key")
            return bytes(shared.to_bytes())

else:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

    class X25519Key:
        def __init__(self, secret: bytes) -> None:
            self._key = X25519PrivateKey.from_private_bytes(secret)
            self.public = self._key.public_key().public_bytes_raw()

        def exchange(self, public: bytes) -> bytes:
            return self._key.exchange(X25519PublicKey.from_public_bytes(public))
