"""The commands that force, shuffle and lock teams."""

from overtick_server.admin.own_plugin import OwnPlugin
from overtick_server.plugins import Caller, Player, Refusal, Role, Team, command

_SIDES = {"red": Team.RED, "blue": Team.BLUE, "play": Team.NONE, "spectator": Team.SPECTATOR}


class TeamCommands(OwnPlugin):
    def on_join(self, player: Player) -> None:
        if self._is_locked and player.team is Team.SPECTATOR:
            player.move_to(Team.SPECTATOR)
            player.tell("The teams are locked, so you are watching.")

    def on_side_change(self, player: Player, team: Team) -> None:
        if self._is_locked and team is not Team.SPECTATOR:
            raise Refusal("The teams are locked.")

    @command(Role.MODERATOR, usage=f"PLAYER {'|'.join(_SIDES)}")
    def force(self, _: Caller, player: str, side: str) -> str:
        """Moves a player. Lock the teams first, or they may be levelled again."""
        person, team = self.person(player), _SIDES.get(side.lower())
        if team is None:
            raise Refusal(f"'{side}' is no side. Choose from: {', '.join(_SIDES)}.")
        if team in (Team.RED, Team.BLUE):
            self._need_teams()
        person.move_to(team)
        return f"Moved {person.name}."

    @command(Role.MODERATOR)
    def shuffle(self, _: Caller) -> str:
        """Deals new teams that are about equal in points, with the people spread over both."""
        self._need_teams()
        players = [each for each in self.match.players if each.team is not Team.SPECTATOR]
        self.host.instance.controller.mode.random.shuffle(players)
        for place, player in enumerate(sorted(players, key=lambda each: (each.is_bot, -each.points))):
            player.move_to(Team.RED if place % 4 in (0, 3) else Team.BLUE)
        self.match.say("The teams have been shuffled.")
        return "Shuffled."

    @command(Role.MODERATOR)
    def lock(self, _: Caller) -> str:
        """Keeps everyone on their side, in later matches too. Newcomers watch."""
        self.host.instance.controller.mode.teams_locked = True
        return "The teams are locked."

    @command(Role.MODERATOR)
    def unlock(self, _: Caller) -> str:
        """Lets players choose their side again."""
        self.host.instance.controller.mode.teams_locked = False
        return "The teams are open."

    @property
    def _is_locked(self) -> bool:
        return self.host.instance.controller.mode.teams_locked

    def _need_teams(self) -> None:
        if not self.host.instance.world.traits.teams:
            raise Refusal("This mode has no teams.")
