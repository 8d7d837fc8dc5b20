"""Target selection in an expedition: the nearest enemy that is in sight and near enough to be a danger."""

from typing import Final

from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import Body
from overtick.sim.enemies import CHASE_SIGHT, TURRET_SIGHT
from overtick.sim.kinds import Species
from overtick.sim.units import DT, TICK_RATE
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.perception import Sighting

_LEADER_REACH: Final = {Species.PATROLLER: 520.0, Species.CHASER: CHASE_SIGHT, Species.TURRET: TURRET_SIGHT}
# Followers leave the first shot to the leader, where that is safe.
_FOLLOWER_REACH: Final = {Species.PATROLLER: 300.0, Species.CHASER: 420.0, Species.TURRET: TURRET_SIGHT}
# An enemy that survives this long is behind bars, and is then ignored for as long.
_PATIENCE_TICKS: Final = 8 * TICK_RATE


class TargetSelector(BotPart):
    """Looks in all directions. `sighting` is set once the bot has had time to react to `enemy`."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.enemy = 0
        self.sighting: Sighting | None = None
        # The reaction time is halved, because the bot expects these enemies.
        self._reaction_ticks: Final = bot.skill.reaction_ms * TICK_RATE // 2000
        self._spotted_tick = 0
        self._seen_tick = 0
        self._seen_at: Vec3 = ZERO

    def look(self, leads: bool) -> None:
        """Selects the target. The leader engages from further away than the followers do."""
        reaches = _LEADER_REACH if leads else _FOLLOWER_REACH
        world, eye, nearest = self.world, self.body.eye(), TURRET_SIGHT
        enemy, position = 0, ZERO
        for hitbox in world.space.hitboxes:
            creature, distance = world.creatures.get(hitbox.entity), hitbox.position.distance(eye)
            if creature is None or distance > min(nearest, reaches[creature.species]):
                continue
            if world.space.is_clear(eye, hitbox.position.raised(8.0)):
                enemy, position, nearest = hitbox.entity, hitbox.position, distance
        if enemy and not self.enemy:
            self._spotted_tick = world.tick
        seen = Body(enemy, position)
        if enemy == self.enemy and world.tick > self._seen_tick:
            seen.velocity = (position - self._seen_at) * (1.0 / ((world.tick - self._seen_tick) * DT))
        self.enemy, self._seen_at, self._seen_tick = enemy, position, world.tick
        reacted = enemy != 0 and world.tick - self._spotted_tick >= self._reaction_ticks
        self.sighting = Sighting(seen, world.tick) if reacted else None

    def is_worth_stopping(self) -> bool:
        return self.enemy != 0 and (self.world.tick - self._spotted_tick) // _PATIENCE_TICKS % 2 == 0
