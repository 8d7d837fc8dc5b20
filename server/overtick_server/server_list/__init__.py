"""The server list, `overtick-list`: servers announce themselves to it, and players read it."""
