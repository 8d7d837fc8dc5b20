"""Gun game: every second kill gives the next weapon, and a kill with the maul wins.

overtick-server --plugin examples/plugins/gun_game.py --mode gun_game --bots 4
"""

from overtick_server.plugins import Hue, Mode, Player, WeaponName, WeaponValues

LADDER: list[WeaponName] = ["rocket", "lance", "arc", "pulse", "scatter", "mortar", "stinger", "maul"]
KILLS_PER_WEAPON = 2


class GunGame(Mode):
    title = "Gun game"
    score_limit = KILLS_PER_WEAPON * (len(LADDER) - 1) + 1
    respawn_s = 1.0
    items = False
    weapons = {"maul": WeaponValues(damage=125), "stinger": WeaponValues(damage=12)}

    def on_spawn(self, player: Player) -> None:
        self.equip(player)

    def on_death(self, victim: Player, killer: Player | None, cause: str) -> None:
        if killer is None:
            return
        if cause == "maul" and victim.points > 0:
            victim.add_points(-1)
            self.match.message("Mauled: you lose a kill", Hue.AMBER, to=victim)
        killer.add_points(1)
        killer.health += 25
        self.equip(killer)

    def equip(self, player: Player) -> None:
        rung = min(player.points // KILLS_PER_WEAPON, len(LADDER) - 1)
        player.disarm()
        player.give(LADDER[rung])
        player.speed = 1.25 if LADDER[rung] == "maul" else 1
        following = LADDER[rung + 1].title() if rung + 1 < len(LADDER) else "Victory"
        self.match.counter("rung", "Weapon", f"{rung + 1} of {len(LADDER)}", Hue.CYAN, to=player)
        self.match.counter("next", "Next", following, to=player)
