"""The code that the client and the server share. It uses no sockets, no clock and no graphics."""
