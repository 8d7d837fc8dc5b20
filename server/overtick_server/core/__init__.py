"""The host of a match: bytes and time in, bytes out, no I/O."""
