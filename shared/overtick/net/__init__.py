"""One encrypted connection: handshake, cipher, acks and the reliable channel."""
