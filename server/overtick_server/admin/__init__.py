"""Administration: commands, bans, passwords, votes, the chat limit and the idle kick."""
