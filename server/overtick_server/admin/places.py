"""Places: those for spectators, those kept for admins, and the cap on players from one address."""

from overtick.net.limits import source_of
from overtick.net.reasons import EXPLANATIONS, Reason
from overtick_server.admin.own_plugin import OwnPlugin
from overtick_server.core.roster import capacity
from overtick_server.plugins import Player, Refusal, Role, Team, Visitor
from overtick_server.plugins.player import actor_of


class _FullRefusal(Refusal):
    reason = Reason.FULL


class Places(OwnPlugin):
    """Whoever comes in on an extra place watches, until a place in play is free."""

    def on_connect(self, visitor: Visitor) -> None:
        config = self.admin.config
        others = [each for each in self.match.players if not each.is_bot and each.key != visitor.key]
        if visitor.role is not Role.PLAYER or len(others) < len(self.host.players()):
            return  # Someone who is here already only replaces their own connection.
        if len(others) >= self._places + config.spectator_slots:
            raise _FullRefusal(EXPLANATIONS[Reason.FULL])
        neighbours = sum(source_of(each.address) == source_of(visitor.address) for each in others)
        if 0 < config.players_per_address <= neighbours:
            raise _FullRefusal(f"This server takes at most {config.players_per_address} from one address.")

    def on_join(self, player: Player) -> None:
        if len(self._playing()) > self._places:
            player.move_to(Team.SPECTATOR)
            player.tell(
                "The match is full, so you are watching. Join from the pause menu when a place is free."
            )

    def on_map(self) -> None:
        for player in self._playing()[self._places :]:
            player.move_to(Team.SPECTATOR)

    def on_side_change(self, player: Player, team: Team) -> None:
        playing = self._playing()
        if team is not Team.SPECTATOR and player not in playing and len(playing) >= self._places:
            raise Refusal("Every place in the match is taken.")

    @property
    def _places(self) -> int:
        return capacity(self.host.instance, self.host.slot_config)

    def _playing(self) -> list[Player]:
        """The people who play, or will once they have the map."""
        wish = self.host.instance.controller.requested_team
        return [
            each
            for each in self.match.players
            if not each.is_bot and wish(actor_of(each)) is not Team.SPECTATOR
        ]
