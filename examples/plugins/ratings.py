"""Ratings: Elo ratings that outlast the server, in any mode. Try /rating and /ladder.

overtick-server --plugin examples/plugins/ratings.py --bots 4
"""

from overtick_server.plugins import Caller, Player, Plugin, Settings, Standing, Team, command

START = 1500.0


class RatingSettings(Settings, frozen=True):
    step: float = 32.0  # The most that one match can move a rating.
    bot_rating: float = 1400.0


class Ratings(Plugin):
    settings: RatingSettings = RatingSettings()

    def on_join(self, player: Player) -> None:
        player.tell(f"Your rating here is {self.rating_of(player.key):.0f}.")

    def on_match_end(self, standings: list[Standing]) -> None:
        """A match counts as one game against each opponent."""
        before = {each: self.rating_of(each.key) for each in standings}
        for own in [each for each in standings if each.key]:
            rivals = [
                each
                for each in standings
                if each is not own and (own.team is Team.NONE or each.team is not own.team)
            ]
            surprises = [
                outcome(own, each) - 1 / (1 + 10 ** ((before[each] - before[own]) / 400)) for each in rivals
            ]
            if surprises:
                change = self.settings.step * sum(surprises) / len(surprises)
                self.data.set(own.key, "rating", [before[own] + change, own.name])
                self.match.say(f"{own.name} is now rated {before[own] + change:.0f} ({change:+.0f}).")

    @command()
    def rating(self, caller: Caller) -> str:
        """Shows your rating."""
        return f"Your rating is {self.rating_of(caller.player.key):.0f}."

    @command()
    def ladder(self, caller: Caller) -> str:
        """Lists the ten best ratings."""
        best = sorted(self.data.all("rating").values(), reverse=True)[:10]
        lines = [f"{place}. {name}  {rating:.0f}" for place, (rating, name) in enumerate(best, 1)]
        return "\n".join(lines) or "Nobody is rated yet."

    def rating_of(self, key: str) -> float:
        return float(self.data.get(key, "rating", [START])[0]) if key else self.settings.bot_rating


def outcome(own: Standing, rival: Standing) -> float:
    """The winner beats everyone. Without teams, the others are ranked by their points."""
    mine, theirs = ((each.won, each.points * (each.team is Team.NONE)) for each in (own, rival))
    return 1.0 if mine > theirs else 0.0 if mine < theirs else 0.5
