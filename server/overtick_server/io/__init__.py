"""The asyncio shell: socket, tick timer, signals, HTTP, queries and Agones."""
