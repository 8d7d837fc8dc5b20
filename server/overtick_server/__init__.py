"""The authoritative server, and the tools that need its bots."""
