"""The gateway: a process that serves the browser's client, and carries its datagrams over WebRTC."""
