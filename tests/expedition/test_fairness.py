"""The hardest jumps of the worlds, made with whole key presses and a person's timing."""

import pytest

from harness.bare_simulation import BareSimulation
from harness.maps import box
from levels.kit.obstacles import door
from levels.kit.solids import box as terrain_box
from levels.kit.terrain import STRAFE_DROP, STRAFE_GAP
from levels.kit.writer import Design, map_text
from levels.worlds.crown import CHASM_MAX, CLIFF_MAX
from levels.worlds.glacier import LAST_GAP
from overtick.geom.angles import PITCH_MAX, yaw_from_degrees
from overtick.maps.load import load_level
from overtick.sim.command import FIRE, FULL, JUMP, Command
from overtick.sim.components import RED_KEY
from overtick.sim.units import DT
from overtick.sim.weapons import ROCKET, give

EDGE = 16  # The last place where the box is still on the floor.


def crosses(gap, rise, take_off_x, flight):
    """Runs up along +X, jumps, and does what `flight(tick)` says, starting 20 ticks before the jump."""
    near, far = box((-900, -900, -400), (0, 900, 0)), box((gap, -900, -400), (1900, 900, rise))
    sim = BareSimulation(near, far, mode="expedition")
    body = sim.add(-400, 0)
    give(sim.world.inventories[1], ROCKET, 1)
    sim.world.inventories[1].weapon = ROCKET
    while body.position.x < take_off_x - 20 * 2.5:
        sim.step({1: Command(FULL)})
    for tick in range(-20, 240):
        sim.step({1: flight(tick)})
    return body.position.x > gap - EDGE and body.position.z > rise


def strafing(side, degrees_per_s):
    def flight(tick):
        if tick <= 0:
            return Command(FULL, 0, JUMP if tick == 0 else 0)
        return Command(FULL, -side, 0, yaw_from_degrees(degrees_per_s * min(tick, 110) * DT))

    return flight


def rocketing(late_ms):
    fire_tick = round(late_ms / 1000 / DT)
    return lambda tick: Command(FULL, 0, JUMP * (tick == 0) | FIRE * (tick == fire_tick), 0, -PITCH_MAX)


def test_running_alone_never_crosses_a_strafe_gap():
    assert not crosses(STRAFE_GAP, -STRAFE_DROP, EDGE - 3, strafing(0, 0))


@pytest.mark.parametrize("degrees_per_s", [0, 30, 60])
@pytest.mark.parametrize("early_ms", [10, 120])
def test_the_widest_strafe_gap_forgives_an_early_jump_and_any_gentle_turn(early_ms, degrees_per_s):
    assert crosses(LAST_GAP, -STRAFE_DROP, EDGE - 0.32 * early_ms, strafing(FULL, degrees_per_s))


@pytest.mark.parametrize("late_ms", [-40, 0, 60])
def test_the_highest_cliff_and_the_widest_chasm_forgive_a_shot_that_is_early_or_late(late_ms):
    assert crosses(0, CLIFF_MAX, -112, rocketing(late_ms))
    assert crosses(CHASM_MAX, 0, -76, rocketing(late_ms))


def test_a_door_sinks_past_a_player_who_leans_on_it():
    floor = terrain_box(-300, -300, -400, 300, 300, 0, "floor")
    text = map_text(Design({}, {"Gate": floor + door(160, 192, "glow_red", key="red")}))
    sim = BareSimulation(level=load_level("gate", text.encode()), mode="expedition")
    body = sim.add(-100, 28)
    sim.world.vitals[1].keys = RED_KEY
    sim.run(1.7, Command(FULL))

    assert body.position.x > 50
