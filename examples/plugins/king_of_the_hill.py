"""King of the hill: a team scores for each second that it alone stands on the hill, which moves.

overtick-server --plugin examples/plugins/king_of_the_hill.py --mode king_of_the_hill --bots 5
"""

from typing import Annotated

from msgspec import Meta

from overtick_server.plugins import Hue, Mode, Settings, Team


class HillSettings(Settings, frozen=True):
    radius: Annotated[int, Meta(ge=48, le=1024)] = 144
    moves_every_s: Annotated[int, Meta(ge=5)] = 45


class KingOfTheHill(Mode):
    title = "King of the hill"
    teams = True
    score_limit = 100
    respawn_s = 4.0
    settings: HillSettings = HillSettings()

    def on_map(self) -> None:
        self.hills = self.match.item_places("weapon_") or self.match.spawn_points
        self.seconds = 0
        self.every(1, self.count)

    def on_match_start(self) -> None:
        self.seconds = 0

    def count(self) -> None:
        match, settings = self.match, self.settings
        turn, age_s = divmod(self.seconds, settings.moves_every_s)
        hill = self.hills[turn % len(self.hills)]
        if turn and not age_s:
            match.message("The hill has moved", Hue.AMBER)
        self.seconds += 1

        kings = [
            each for each in match.players if each.is_alive and each.position.distance(hill) < settings.radius
        ]
        teams = {each.team for each in kings}
        holder = teams.pop() if len(teams) == 1 else Team.NONE
        if holder is not Team.NONE:
            for king in kings:
                king.add_points(1)
            match.add_team_points(holder, 1)

        hue = Hue.of(holder) if holder is not Team.NONE or not kings else Hue.AMBER
        match.zone("ring", hill, settings.radius, hue)
        match.marker("marker", hill, "Contested" if hue is Hue.AMBER else "Hill", hue)
        match.counter("clock", "The hill moves in", f"{settings.moves_every_s - age_s} s")
        # Two bots in three go for the hill. The others fetch weapons, and hunt.
        for place, bot in enumerate(each for each in match.players if each.is_bot):
            bot.go_to(hill if place % 3 != 2 else None)
