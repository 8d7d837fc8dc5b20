"""What both ends run: no sockets, no clock, no graphics."""
