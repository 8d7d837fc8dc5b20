"""The base of our own plug-ins, which also reach the parts of a server that the interface leaves out."""

from overtick_server.admin.administration import Administration
from overtick_server.admin.arguments import find_player
from overtick_server.plugins import Caller, Player, Plugin, Refusal, Role


class OwnPlugin(Plugin):
    def __init__(self, admin: Administration) -> None:
        self.admin, self.host = admin, admin.host

    def person(self, word: str) -> Player:
        return self.admin.plugins.roster.person(find_player(self.host, word))

    def subordinate(self, caller: Caller, word: str) -> Player:
        """The named person, unless a moderator names another moderator or an admin."""
        player = self.person(word)
        if caller.role is not Role.ADMIN and player.role >= caller.role:
            raise Refusal(f"A moderator cannot do that to {player.name}.")
        return player
