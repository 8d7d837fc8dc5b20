"""Freeze tag: a beaten player freezes until a team-mate stands by them. Freeze a whole team to score.

overtick-server --plugin examples/plugins/freeze_tag.py --mode freeze_tag --bots 5
"""

from overtick_server.plugins import Hue, Mode, Player, Refusal, Team

STEP_S = 0.25
THAW_S = 2.0
THAW_REACH = 96


class FreezeTag(Mode):
    title = "Freeze tag"
    teams = True
    score_limit = 5
    items = False
    self_damage = False

    def on_map(self) -> None:
        self.thawed_s: dict[Player, float] = {}  # For each frozen player.
        self.every(STEP_S, self.step)

    def on_spawn(self, player: Player) -> None:
        self.thaw(player)
        for weapon in ("scatter", "arc", "lance", "rocket"):
            player.give(weapon)

    def on_damage(self, victim: Player, attacker: Player | None, damage: int, cause: str) -> None:
        if victim in self.thawed_s:
            raise Refusal
        if attacker and damage >= victim.health and self.match.is_live:
            self.freeze(victim, attacker)
            raise Refusal

    def freeze(self, victim: Player, attacker: Player) -> None:
        self.thawed_s[victim], victim.speed, victim.health = 0.0, 0, 1
        attacker.add_points(1)
        self.match.message(f"You froze {victim.name}", Hue.CYAN, to=attacker)
        self.match.message(f"Frozen by {attacker.name}", Hue.CYAN, to=victim)
        self.match.tint("ice", Hue.CYAN, to=victim)
        self.match.zone(f"ring {victim.name}", victim, 32, Hue.CYAN)
        self.match.marker(f"marker {victim.name}", victim, "Frozen", Hue.of(victim.team))

    def thaw(self, player: Player) -> None:
        if self.thawed_s.pop(player, None) is not None:
            player.speed, player.health = 1, 125
            self.match.hide("ice", to=player)
            self.match.hide(f"ring {player.name}")
            self.match.hide(f"marker {player.name}")

    def step(self) -> None:
        for player in [each for each in self.thawed_s if not each.is_alive]:
            self.thaw(player)
        for team in (Team.RED, Team.BLUE):
            members = [each for each in self.match.players if each.team is team]
            frozen = [each for each in members if each in self.thawed_s]
            free = [each for each in members if each not in frozen]
            self.match.counter(team.name, f"{team.name.title()} still free", len(free), Hue.of(team))
            if frozen and not free:
                self.end_round(team.other)
                return
            self.rescue(frozen, [each for each in free if each.is_alive])

    def rescue(self, frozen: list[Player], free: list[Player]) -> None:
        for helper in free:
            nearest = min(frozen, key=lambda each: each.position.distance(helper.position), default=None)
            helper.go_to(nearest.position if nearest else None)
            if nearest in self.thawed_s and nearest.position.distance(helper.position) < THAW_REACH:
                self.thawed_s[nearest] += STEP_S
                if self.thawed_s[nearest] >= THAW_S:
                    self.thaw(nearest)
                    helper.add_points(1)
                    self.match.message(f"Thawed by {helper.name}", Hue.GREEN, to=nearest)

    def end_round(self, winner: Team) -> None:
        self.match.message(f"{winner.name.title()} takes the round", Hue.of(winner))
        self.match.add_team_points(winner, 1)
        for player in self.match.players:
            self.thaw(player)
            player.respawn()
