"""The transport: encrypted connections over UDP, with a handshake, acks and a reliable channel."""
