"""The game protocol: the commands, snapshots and control messages that travel over a connection."""
