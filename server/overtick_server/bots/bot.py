"""The context that all parts of one bot share."""

from random import Random
from typing import Final

from overtick.sim.world import World
from overtick_server.bots.navigation.terrain import Terrain
from overtick_server.bots.skills import Skill


class Bot:
    """One bot's actor and skill, the match that it plays in, and its own source of randomness."""

    def __init__(self, world: World, terrain: Terrain, actor: int, skill: Skill, random: Random) -> None:
        self.world: Final = world
        self.terrain: Final = terrain
        self.actor: Final = actor
        self.skill: Final = skill
        self.random: Final = random


class BotPart:
    """The base of a bot's brain, perception, aim, tactics and path following."""

    def __init__(self, bot: Bot) -> None:
        self.bot: Final = bot
        self.world: Final = bot.world
        self.terrain: Final = bot.terrain
        self.actor: Final = bot.actor
        self.random: Final = bot.random
        self.body: Final = bot.world.bodies[bot.actor]
