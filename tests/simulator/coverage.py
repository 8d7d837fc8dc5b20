"""Counts what a run has really tried, as a run that tries nothing passes every check."""

from overtick.sim.events import Died, Fired, FlagMoved, HintShown, Launched, Reached, Teleported
from overtick.sim.kinds import MatchStage
from overtick.sim.weapons import WEAPONS


def count_tick(covered, instance, before, now):
    world = instance.world
    covered[_TICKS[now.stage]] += 1
    if now.stage is MatchStage.OVER and before.stage is not MatchStage.OVER:
        covered.update(("matches", f"finished {world.rules.mode}"))
        covered["forfeits"] += now.is_forfeited
    if world.tick % 32 == 0:
        commands = instance.bot_manager.commands.values()
        covered["bot strides"] += sum(bool(command.forward) for command in commands)
    for event in instance.events:
        match event:
            case Fired() if event.actor in now.members:
                covered[f"fired {WEAPONS[event.weapon].name}"] += 1
            case Died():
                covered[f"death by {event.cause.name.lower()}"] += 1
            case FlagMoved():
                covered[f"flag {event.move.name.lower()}"] += 1
            case Reached():
                covered[f"reached {event.milestone.name.lower()}"] += 1
            case HintShown() | Launched() | Teleported():
                covered[type(event).__name__.lower()] += 1


_TICKS = {stage: f"ticks of {stage.name.lower()}" for stage in MatchStage}
