"""The desktop platform: SDL, UDP sockets, threads and child processes. Start at `system.py`."""
