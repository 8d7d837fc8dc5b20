"""The server's core: it takes datagrams and the time, returns datagrams and events, and does no I/O."""
