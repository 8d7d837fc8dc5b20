import pytest

from harness.bare_simulation import HALL, BareSimulation, walking
from harness.maps import box, entity
from overtick.sim.command import Command
from overtick.sim.events import Died, HintShown, Launched, Milestone, Reached, Teleported
from overtick.sim.kinds import Cause, Species
from overtick.sim.replicated import Creature

ZONE = box((-32, -32, 0), (32, 32, 16))
ELSEWHERE = box((-332, -32, 0), (-268, 32, 16))


def say(name, **keys):
    return entity("trigger_relay", targetname=name, message=name, **keys)


def said(sim):
    return [hint.text for hint in sim.seen(HintShown)]


def standing(*parts, seconds=1, **options):
    sim = BareSimulation(HALL, *parts, **options)
    body = sim.add(0, 0)
    sim.run(seconds)
    return sim, body


@pytest.mark.parametrize(
    ("classname", "keys", "firings"),
    [
        ("trigger_once", {}, 1),
        ("trigger_multiple", {}, 5),
        ("trigger_multiple", {"wait": 0.5}, 2),
        ("trigger_multiple", {"wait": -1}, 1),
        ("trigger_multiple", {"spawnflags": 1}, 0),
        ("trigger_once", {"angle": 360}, 1),
        ("trigger_once", {"angle": 180}, 0),
        ("trigger_once", {"spawnflags": 2048}, 0),
    ],
)
def test_a_trigger_fires_as_its_keys_say(classname, keys, firings):
    sim, _ = standing(entity(classname, ZONE, target="a", **keys), say("a"))

    assert said(sim) == ["a"] * firings


def test_a_relay_waits_its_delay_and_passes_the_firing_to_every_target():
    sim, _ = standing(
        say("b"), say("b"), say("a", target="b", delay=1.5), entity("trigger_once", ZONE, target="a")
    )
    assert said(sim) == []
    sim.run(0.6)
    assert said(sim) == ["a", "b", "b"]


def test_a_counter_fires_once_and_misses_no_firing_that_overlaps_another():
    once = entity("trigger_once", ZONE, target="slow")
    slow = entity("trigger_relay", targetname="slow", target="count", delay=0.2)

    def fired(triggers):
        counter = entity("trigger_counter", targetname="count", count=3, message="done")
        return said(standing(*[once] * triggers, slow, counter)[0])

    assert (fired(2), fired(3), fired(7)) == ([], ["done"], ["done"])


def test_targets_that_form_a_loop_fire_once_a_tick():
    sim, _ = standing(entity("trigger_once", ZONE, target="a"), say("a", target="a"), say("a", target="a"))

    assert len(said(sim)) == 2 * 128


def test_killtarget_removes_a_wall():
    wall = entity("func_wall", box((100, -64, 0), (116, 64, 128)), targetname="w")
    sim, body = standing(wall, entity("trigger_once", ELSEWHERE, killtarget="w"))
    sim.run(1, walking(0))
    assert body.position.x < 100

    sim.run(1.5, walking(180))
    sim.run(2.5, walking(0))
    assert body.position.x > 200


def test_an_item_fires_its_targets_when_it_is_taken():
    sim, _ = standing(entity("item_armor", origin=(0, 0, 16), target="a"), say("a"))

    assert said(sim) == ["a"]


@pytest.mark.parametrize(
    ("classname", "event"),
    [
        ("trigger_hint", HintShown(1, "Jump now")),
        ("trigger_checkpoint", Reached(1, Milestone.CHECKPOINT, 257)),
        ("trigger_changelevel", Reached(1, Milestone.EXIT, 257)),
    ],
)
def test_hints_checkpoints_and_exits_speak_once_for_each_entry(classname, event):
    sim, body = standing(entity(classname, ZONE, message="Jump\\nnow"), mode="expedition")
    sim.put(body, 500, 0)
    sim.run(0.1)
    sim.put(body, 0, 0)
    sim.run(0.1)

    assert sim.seen(type(event)) == [event, event]


def test_a_secret_is_found_once():
    sim, _ = standing(entity("trigger_secret", ZONE), mode="expedition")

    assert sim.seen(Reached) == [Reached(1, Milestone.SECRET, 257)]


def test_a_creature_sets_nothing_off():
    sim = BareSimulation(HALL, entity("trigger_once", ZONE, message="a"), mode="expedition")
    sim.world.publish(sim.add(0, 0).entity, Creature(Species.CHASER))
    sim.run(0.1)

    assert said(sim) == []


@pytest.mark.parametrize(
    ("classname", "height", "speed"),
    [("info_teleport_destination", 127, 300), ("misc_teleporter_dest", 101, 400)],
)
def test_a_teleporter_places_turns_and_throws_a_player(classname, height, speed):
    exit_ = entity(classname, origin=(500, 0, 100), angle=90, targetname="x")
    sim, body = standing(entity("trigger_teleport", ZONE, target="x"), exit_, seconds=1 / 128)

    assert (body.position.xyz(), body.velocity.xyz(), body.yaw) == ((500, 0, height), (0, speed, 0), 16384)
    assert len(sim.seen(Teleported)) == 1


def test_a_teleporter_kills_the_occupant_and_keeps_the_traveller_out_of_walls():
    exit_ = entity("info_teleport_destination", origin=(1015, 0, 0), targetname="x")
    sim = BareSimulation(HALL, entity("trigger_teleport", ZONE, target="x"), exit_)
    traveller, occupant = sim.add(0, 0), sim.add(1000, 0)
    sim.run(0.1)

    assert [(d.actor, d.killer, d.cause) for d in sim.seen(Died)] == [(occupant.entity, 1, Cause.TELEFRAG)]
    assert traveller.position.x > 1000


def test_a_named_teleporter_works_only_just_after_it_is_fired():
    sim, body = standing(
        entity("trigger_teleport", ZONE, target="x", targetname="t"),
        entity("info_teleport_destination", origin=(500, 0, 0), targetname="x"),
        entity("trigger_once", ZONE, target="t", delay=1.2),
    )
    assert body.position.x == 0
    sim.run(1)
    assert body.position.x > 500
    sim.put(body, 0, 0)
    sim.run(0.1)
    assert body.position.x == 0


def test_an_aimed_pad_throws_a_player_to_the_top_of_its_arc():
    summit = entity("target_position", origin=(300, 100, 264), targetname="top")
    sim, body = standing(entity("trigger_push", ZONE, target="top"), summit, seconds=0.8)

    assert body.position.xyz() == pytest.approx((300, 100, 290), abs=10)
    assert body.velocity.z == pytest.approx(0, abs=40)
    assert len(sim.seen(Launched)) == 1


@pytest.mark.parametrize(
    ("keys", "velocity"),
    [
        ({"angle": -1, "speed": 60}, (0, 0, 600)),
        ({"angles": "-45 90 0", "speed": 100}, (0, 707, 707)),
        ({"angle": 360}, (2000, 0, 0)),
        ({"speed": 50}, (0, 0, 500)),
    ],
)
def test_a_pad_with_no_target_pushes_along_its_angle(keys, velocity):
    _, body = standing(entity("trigger_push", ZONE, **keys), seconds=1 / 128)

    assert body.velocity.xyz() == pytest.approx(velocity, abs=1)


@pytest.mark.parametrize(
    ("keys", "health"),
    [({}, 85), ({"dmg": 1, "wait": 0.25}, 90), ({"dmg": 0.1}, 100), ({"spawnflags": 1}, 100)],
)
def test_a_hurt_volume_hurts_at_its_rate(keys, health):
    sim, body = standing(entity("trigger_hurt", ZONE, **keys), seconds=2.5)

    assert sim.health(body) == health


@pytest.mark.parametrize(
    ("liquid", "depth", "health"),
    [("water", 200, 100), ("slime", 8, 94), ("slime", 200, 82), ("lava", 8, 70)],
)
def test_slime_and_lava_hurt_more_the_deeper_they_are(liquid, depth, health):
    sim, body = standing(box((-64, -64, 0), (64, 64, depth), f"overtick/{liquid}"), seconds=0.4)

    assert sim.health(body) == health


def test_firing_a_hurt_volume_switches_it():
    hurt = entity("trigger_hurt", ZONE, targetname="h", spawnflags=1)
    sim, body = standing(hurt, entity("trigger_once", ZONE, target="h"), seconds=0.5)

    assert sim.health(body) == 95


@pytest.mark.parametrize(
    ("hazard", "bare", "shielded"),
    [
        (entity("trigger_spikes", ZONE), [Cause.SPIKES], []),
        (entity("trigger_hurt", ZONE, dmg=150), [Cause.HURT], []),
        (entity("trigger_hurt", ZONE, dmg=150, spawnflags=8), [Cause.HURT], [Cause.HURT]),
        (entity("trigger_hurt", ZONE, dmg=666002), [Cause.FALL], [Cause.FALL]),
    ],
    ids=["spikes", "hurt", "piercing", "pit"],
)
def test_a_shield_stops_every_hazard_but_a_pit(hazard, bare, shielded):
    for shield_until, causes in ((0, bare), (1000, shielded)):
        sim = BareSimulation(HALL, hazard)
        sim.add(0, 0)
        sim.world.vitals[1].shield_until = shield_until
        sim.run(0.1, Command())
        assert [death.cause for death in sim.seen(Died)] == causes
