"""Race: run through five gates against the clock. Each lap is a point, and /top has the map's best times.

overtick-server --plugin examples/plugins/race.py --mode race --bots 2
"""

from dataclasses import dataclass

from overtick_server.plugins import Caller, Hue, Mode, Player, Refusal, command

GATES = 5
GATE_RADIUS = 72


@dataclass
class Lap:
    gate: int = 0  # The next one. The clock starts at the first.
    started_s: float = 0.0


class Race(Mode):
    title = "Race"
    score_limit = 5
    players_min = 1
    respawn_s = 0.5
    items = False
    self_damage = False

    def on_map(self) -> None:
        places = self.match.spawn_points
        self.gates = places[:: max(1, len(places) // GATES)][:GATES]
        self.laps: dict[Player, Lap] = {}
        self.every(0, self.step)
        self.every(0.1, self.show_clocks)

    def on_spawn(self, player: Player) -> None:
        player.give("rocket")  # For rocket jumps.
        self.start_lap(player)

    def on_leave(self, player: Player) -> None:
        self.laps.pop(player, None)

    def on_damage(self, victim: Player, attacker: Player | None, damage: int, cause: str) -> None:
        if attacker:
            raise Refusal

    @command()
    def top(self, caller: Caller) -> str:
        """Lists the best times on this map."""
        times = sorted(self.data.all(self.match.map).values())[:10]
        lines = [f"{place}. {name}  {time_s:.2f} s" for place, (time_s, name) in enumerate(times, 1)]
        return "\n".join(lines) or "Nobody has finished a lap here yet."

    def start_lap(self, player: Player) -> None:
        self.laps[player] = Lap()
        self.show_gate(player)

    def step(self) -> None:
        for player, lap in list(self.laps.items()):
            if player.is_alive and player.position.distance(self.gates[lap.gate]) < GATE_RADIUS:
                lap.started_s = lap.started_s if lap.gate else self.match.time_s
                lap.gate += 1
                if lap.gate < len(self.gates):
                    self.show_gate(player)
                else:
                    self.finish_lap(player, self.match.time_s - lap.started_s)

    def finish_lap(self, player: Player, time_s: float) -> None:
        best = self.data.get(player.key, self.match.map)
        is_best = best is None or time_s < best[0]
        if is_best:
            self.data.set(player.key, self.match.map, [time_s, player.name])
        self.match.message(f"{time_s:.2f} s{', your best' * is_best}", Hue.GREEN, to=player)
        player.add_points(1)
        self.start_lap(player)

    def show_gate(self, player: Player) -> None:
        number = self.laps[player].gate
        player.go_to(self.gates[number])
        if not player.is_bot:
            label = f"Gate {number + 1} of {len(self.gates)}" if number else "Start"
            self.match.marker("gate", self.gates[number], label, Hue.GREEN, to=player)
            self.match.zone("ring", self.gates[number], GATE_RADIUS, Hue.GREEN, to=player)
            if best := self.data.get(player.key, self.match.map):
                self.match.counter("best", "Your best", f"{best[0]:.2f}", Hue.AMBER, to=player)

    def show_clocks(self) -> None:
        for player, lap in self.laps.items():
            if not player.is_bot:
                time_s = self.match.time_s - lap.started_s if lap.gate else 0
                self.match.counter("clock", "Time", f"{time_s:.1f}", Hue.CYAN, to=player)
