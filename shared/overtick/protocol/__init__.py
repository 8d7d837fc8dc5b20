"""What a match says over a connection: commands, snapshots and control messages."""
