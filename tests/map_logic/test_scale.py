"""Maps with very many logic entities."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from harness.bare_simulation import HALL, BareSimulation
from harness.maps import box, entity
from harness.match_cost import PARTS, SIZES, block, point
from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import Vec3
from overtick.sim.components import MAXS, MINS
from overtick.sim.space import Space

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def lines_run():
    source = os.pathsep.join(str(PROJECT / folder) for folder in ("shared", "server"))
    command = [sys.executable, "-m", "harness.match_cost"]
    variables = os.environ | {"PYTHONPATH": source}
    return json.loads(subprocess.check_output(command, cwd=PROJECT / "tests", env=variables))


@pytest.mark.parametrize("kind", PARTS)
def test_the_work_of_making_a_match_grows_about_as_the_map_does(lines_run, kind):
    small, large = lines_run[kind]
    assert large / small < 1.25 * SIZES[1] / SIZES[0]


def test_doors_link_through_their_neighbours_and_teams_in_the_order_of_the_file():
    def door(x, **keys):
        return entity("func_door", box((x, 0, 0), (x + 32, 32, 64)), **keys)

    doors = [door(0), door(64, team="a"), door(500), door(32), door(-32), door(900, team="a")]
    sim = BareSimulation(HALL, *doors, door(-64, spawnflags=4))
    groups = [[part.index for part in logic.parts] for logic in sim.map_logic.entities]
    assert groups == [[1, 4, 5, 2, 6], [3], [7]]


def test_among_many_movers_a_trace_meets_what_it_would_meet_by_trying_them_all():
    kinds = ["func_door", "func_plat", "func_bobbing", "func_crusher", "func_train"]
    logic_states = [entity(kinds[n % 5], block(n), angle=n * 40, target=f"c{n % 3}") for n in range(80)]
    corners = [point("path_corner", n * 25, targetname=f"c{n}", target=f"c{(n + 1) % 3}") for n in range(3)]
    sim, dice = BareSimulation(HALL, *logic_states, *corners), random.Random(1)
    space, plain, met = sim.world.space, Space(sim.world.level.world), set()
    for mover in space.movers:
        plain.add_mover(mover)
    for logic in sim.map_logic.entities:
        logic.activate(sim.world, 0)
    for _ in range(300):
        sim.step({})
        start = Vec3(dice.uniform(-50, 1000), dice.uniform(-50, 300), dice.uniform(25, 150))
        end = start + Vec3(*(dice.uniform(-80, 80) for _ in range(3)))
        ours, theirs = (each.trace(start, end, MINS, MAXS, MASK_PLAYER, []) for each in (space, plain))
        assert (ours.end, ours.entity, ours.start_solid) == (theirs.end, theirs.entity, theirs.start_solid)
        assert space.is_solid(end, MAXS) == plain.is_solid(end, MAXS)
        met.add(ours.entity)
    assert len(met) > 20
