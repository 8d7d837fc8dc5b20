"""DTLS 1.2, by OpenSSL. The gateway is the client, so a forged address gets only a hello."""

import contextlib
import hashlib
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from OpenSSL import SSL, crypto

MTU_BYTES = 1200
BUFFER_BYTES = 2048
RECORD_HEADER_BYTES = 13
DTLS_1_2 = 0xFEFD  # The hello of DTLS 1.3 holds post-quantum keys, and is five times a connectivity check.
CIPHERS = b"ECDHE-ECDSA-AES128-GCM-SHA256"  # The one that RFC 8827 requires of every browser.


class Certificate:
    """A self-signed certificate that lasts as long as the process. WebRTC checks only its fingerprint."""

    def __init__(self) -> None:
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "overtick")])
        since, until = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
        builder = x509.CertificateBuilder(name, name, key.public_key(), 1, since, until)
        certificate = builder.sign(key, hashes.SHA256())
        self.fingerprint = _fingerprint(certificate)
        self.context = SSL.Context(SSL.DTLS_METHOD)
        self.context.set_options(SSL.OP_NO_QUERY_MTU | SSL.OP_NO_TICKET | SSL.OP_NO_RENEGOTIATION)
        self.context.set_max_proto_version(DTLS_1_2)
        self.context.set_cipher_list(CIPHERS)
        # No media is ever sent, but some peers fail a handshake that agrees on no SRTP profile.
        self.context.set_tlsext_use_srtp(b"SRTP_AEAD_AES_128_GCM:SRTP_AES128_CM_SHA1_80")
        self.context.use_certificate(certificate)
        self.context.use_privatekey(key)
        self.context.set_verify(SSL.VERIFY_PEER, _has_offered_fingerprint)


class DtlsSession:
    """One session, with the browser whose certificate has `fingerprint`. Its handshake starts at once."""

    def __init__(self, certificate: Certificate, fingerprint: bytes) -> None:
        self.is_open = False
        self.is_closed = False
        self._ssl = SSL.Connection(certificate.context)
        self._ssl.set_app_data(fingerprint)
        self._ssl.set_ciphertext_mtu(MTU_BYTES)
        self._ssl.set_connect_state()
        self._read(False)

    def receive(self, datagram: bytes) -> list[bytes]:
        """Returns the plaintext of each authentic record."""
        self._ssl.bio_write(datagram)
        length = int.from_bytes(datagram[RECORD_HEADER_BYTES - 2 : RECORD_HEADER_BYTES], "big")
        return self._read(self.is_open and len(datagram) == RECORD_HEADER_BYTES + length)

    def seal(self, plaintext: bytes) -> bytes:
        try:
            self._ssl.send(plaintext)
            return self._ssl.bio_read(BUFFER_BYTES)
        except SSL.Error:
            self.is_closed = True
            return b""

    def handshake_datagram(self) -> bytes:
        """Takes the next flight, or a repeat of the last if OpenSSL's own timer has run out. May be empty."""
        with contextlib.suppress(SSL.Error):
            self._ssl.DTLSv1_handle_timeout()
            return self._ssl.bio_read(BUFFER_BYTES)
        return b""

    def close_datagram(self) -> bytes:
        with contextlib.suppress(SSL.Error):
            self._ssl.shutdown()
            return self._ssl.bio_read(BUFFER_BYTES)
        return b""

    def _read(self, is_one_record: bool) -> list[bytes]:
        records = []
        try:
            if not self.is_open:
                self._ssl.do_handshake()
                self.is_open = True
            while True:
                records.append(self._ssl.recv(BUFFER_BYTES))
                if is_one_record:  # Learning from OpenSSL that there is no more costs as much as a record.
                    break
        except SSL.WantReadError:
            pass
        except SSL.Error:
            self.is_closed = True
        return records


def _has_offered_fingerprint(
    ssl: SSL.Connection, certificate: crypto.X509, _: int, depth: int, __: int
) -> bool:
    return depth == 0 and _fingerprint(certificate.to_cryptography()) == ssl.get_app_data()


def _fingerprint(certificate: x509.Certificate) -> bytes:
    return hashlib.sha256(certificate.public_bytes(serialization.Encoding.DER)).digest()
