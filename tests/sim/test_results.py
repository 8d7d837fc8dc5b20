"""The results' figures and medals, against a count made from the match's events alone."""

from collections import Counter, defaultdict

import pytest

from harness.scenes import FLOOR, arm, face_off, kill, shoot
from overtick.files.maps import find_map, read_level
from overtick.sim.events import Awarded, Died, Fired, FlagMove, FlagMoved, Hit, PickedUp, Spawned
from overtick.sim.items import ITEMS
from overtick.sim.kinds import MatchStage, Medal
from overtick.sim.replicated import Summary
from overtick.sim.rules import Rules
from overtick.sim.weapons import ROCKET
from overtick_client.profile.career import Career, suggested_skill
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.core.instance import MatchInstance

GROUPS = [
    ("item_health_small", "item_health", "item_health_large"),
    ("item_health_mega",),
    ("item_armor_shard", "item_armor"),
    ("item_armor_heavy",),
    ("item_overdrive", "item_shield"),
    tuple(kind.name for kind in ITEMS if kind.name.startswith("weapon_")),
    tuple(kind.name for kind in ITEMS if kind.name.startswith("ammo_")),
]


def played(map_name, mode):
    level = read_level(find_map(map_name))
    instance, events = MatchInstance(level, Rules(mode, score_limit=0, time_limit_s=60, warmup_s=0), 3), []
    instance.bot_manager.set_navigation(navigation_for(level, mode))
    for skill in (5, 5, 4, 3, 2, 1):
        instance.add_bot(skill)
    while instance.world.match.stage is not MatchStage.OVER:
        was_live = instance.world.match.stage is MatchStage.LIVE
        instance.step({})
        events += instance.events if was_live else []
    return instance.world, events


def count(world, events):
    counts, streaks, dead = defaultdict(Counter), Counter(), set()
    for event in events:
        own = counts[event.actor]
        match event:
            case Fired():
                own["shots", event.weapon] += 1
            case Hit() if event.attacker not in (0, event.actor):
                own["taken"] += min(event.damage, 400)
                counts[event.attacker]["given"] += min(event.damage, 400)
                counts[event.attacker]["hits", event.cause] += 1
            case PickedUp():
                own[ITEMS[world.items[event.item].kind].name] += 1
            case FlagMoved():
                own["flags", event.move] += 1
            case Awarded():
                own["medals", event.medal] += 1
            case Spawned():
                dead.discard(event.actor)
            case Died():
                own["deaths"] += 1
                streaks[event.actor] = 0
                dead.add(event.actor)
                if event.killer not in (0, event.actor):
                    counts[event.killer]["kills"] += 1
                    streaks[event.killer] += event.killer not in dead
                    counts[event.killer]["streak"] = max(
                        counts[event.killer]["streak"], streaks[event.killer]
                    )
    return counts


@pytest.mark.parametrize(("map_name", "mode"), [("foundry", "dm"), ("bastion", "ctf")])
def test_the_results_equal_a_count_of_the_events(map_name, mode):
    world, events = played(map_name, mode)
    counts = count(world, events)
    assert sum(each["kills"] for each in counts.values()) > 5
    for actor in world.players:
        own = counts[actor]
        assert world.summaries[actor] == Summary(
            own["given"],
            own["taken"],
            tuple(own["shots", weapon] for weapon in range(8)),
            tuple(own["hits", weapon] for weapon in range(8)),
            tuple(sum(own[name] for name in group) for group in GROUPS),
            tuple(own["flags", move] for move in FlagMove),
            tuple(own["medals", medal] for medal in Medal),
            own["streak"],
        )
        assert (world.scores[actor].kills, world.scores[actor].deaths) == (own["kills"], own["deaths"])

    best, career = max(world.scores, key=lambda actor: world.scores[actor].points), Career()
    assert [career.count(world, best), career.count(world, best)] == [True, False]
    assert (career.totals.kills, career.bests.damage) == (counts[best]["kills"], counts[best]["given"])
    worst = min(world.scores, key=lambda actor: world.scores[actor].points)
    assert suggested_skill(world, worst, 3) == 2


def test_five_kills_in_one_life_are_a_streak():
    _, killer, victim = face_off()
    for _ in range(5):
        kill(killer, victim)
    assert [award.medal for award in killer.saw(Awarded) if award.medal >= Medal.STREAK] == [Medal.STREAK]


def test_a_direct_rocket_earns_a_medal_only_on_someone_in_the_air():
    match, shooter, target = face_off(distance=120)
    arm(shooter, ROCKET)
    for height, medals in ((FLOOR, []), (260, [Medal.MID_AIR])):
        target.vitals.health = shooter.vitals.health = 200
        match.put(shooter, (0, 0, height))
        match.put(target, (120, 0, height + 10))
        shooter.look_at(target.body.position.raised(-20 if medals else 0))
        shoot(shooter, wait_s=1)
        assert [award.medal for award in match.saw(Awarded)] == medals
