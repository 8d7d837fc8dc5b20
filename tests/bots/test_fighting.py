import pytest

from harness.drills import Drill
from harness.maps import box, entity, room, spawn
from overtick.geom.angles import yaw_from_degrees
from overtick.sim.command import FIRE, FULL, Command
from overtick.sim.events import Fired, Hit, PickedUp
from overtick.sim.projectiles import launch
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ARC, LANCE, MAUL, MORTAR, PULSE, ROCKET, SCATTER, STINGER
from overtick_server.bots.skills import SKILLS

HALL = [room((-1024, -512, 0), (1024, 512, 256)), spawn(-900, 400, angle=90), spawn(900, -400, angle=270)]
SCREEN = box((-16, -256, 0), (16, 256, 256))


def standoff(*parts, distance=400, skill=5, yaw=0, weapons=(STINGER,), **options):
    """A bot who faces east unless told, and a hardy person to the east of it."""
    drill = Drill(*HALL, *parts, skills=[skill], **{"walks": False, **options})
    person = drill.person()
    drill.start()
    drill.put(drill.bot, -distance / 2, 0, yaw=yaw)
    drill.put(person, distance / 2, 0)
    drill.arm(drill.bot, *weapons)
    drill.toughen(person)
    return drill, person


def harm_to(drill, body):
    return sum(hit.damage for hit in drill.seen(Hit, body.entity))


def test_a_bot_neither_shoots_at_nor_turns_to_someone_behind_a_wall():
    drill, person = standoff(SCREEN)
    drill.put(person, 200, 150)
    drill.run(3)

    assert not drill.seen(Fired)
    assert drill.bot.yaw == 0


def test_a_bot_notices_someone_behind_it_only_when_they_make_a_noise():
    drill, person = standoff(yaw=180)
    drill.run(3)
    assert not drill.seen(Fired)

    drill.commands[person.entity] = Command(buttons=FIRE)  # Away from the bot.
    assert drill.happens(Hit, 2, actor=person.entity)


def test_a_shot_is_not_heard_from_across_the_map():
    drill, person = standoff(yaw=180, distance=1800)
    drill.commands[person.entity] = Command(buttons=FIRE)
    drill.run(3)

    assert drill.seen(Fired, person.entity)
    assert drill.bot.yaw == yaw_from_degrees(180)


def test_what_a_bot_does_never_depends_on_where_an_unseen_silent_enemy_is():
    def trail(y):
        drill, person = standoff(box((512, -512, 0), (528, 512, 256)), walks=True)
        drill.put(person, 800, y)
        return [drill.run(0.5) or drill.bot.position for _ in range(16)]

    assert trail(-300) == trail(300)
    assert len({place.xyz() for place in trail(0)}) > 8


def test_a_bot_hunts_down_a_noise_from_behind_a_wall():
    drill, person = standoff(SCREEN, walks=True, weapons=(ARC,))
    drill.commands[person.entity] = Command(buttons=FIRE)

    assert drill.happens(Hit, 4, actor=person.entity)


def test_a_bot_holds_its_fire_at_a_team_mate():
    drill, person = standoff(mode="tdm")
    drill.instance.controller.mode.update_player(person.entity, team=drill.world.team_of(drill.bot.entity))
    drill.run(0.9)  # Before the teams are balanced again.

    assert not drill.seen(Fired)


@pytest.mark.parametrize(
    ("distance", "owned", "chosen"),
    [
        (100, (STINGER, SCATTER, ROCKET, LANCE), SCATTER),
        (300, (STINGER, SCATTER, ROCKET, LANCE), ROCKET),
        (1500, (STINGER, SCATTER, ROCKET, LANCE), LANCE),
        (600, (STINGER, ARC), ARC),
        (900, (ARC, STINGER), STINGER),
        (100, (ROCKET, STINGER), STINGER),
        (50, (MAUL,), MAUL),
    ],
)
def test_a_bot_chooses_its_weapon_by_range(distance, owned, chosen):
    drill, _ = standoff(distance=distance, weapons=owned)

    assert drill.happens(Fired, 2)
    assert drill.seen(Fired)[0].weapon == chosen


@pytest.mark.parametrize("weapon", [ROCKET, PULSE, MORTAR])
def test_a_skilled_bot_leads_a_runner_and_a_novice_does_not(weapon):
    def harm(skill, seed):
        drill, person = standoff(skill=skill, weapons=(weapon,), seed=seed)
        drill.put(person, 200, -480)
        drill.commands[person.entity] = Command(forward=FULL, yaw=yaw_from_degrees(90))
        drill.run(2.7)
        return harm_to(drill, person)

    assert sum(harm(5, seed) for seed in range(3)) > 150 + 2 * sum(harm(1, seed) for seed in range(3))


def test_a_bot_does_not_fire_a_rocket_into_the_wall_beside_it():
    slit = [box((-170, -512, 0), (-160, 512, 42)), box((-170, -512, 50), (-160, 512, 256))]
    drill, _ = standoff(*slit, weapons=(ROCKET,))
    drill.run(4)

    assert harm_to(drill, drill.bot) == 0


def test_a_skilled_bot_sidesteps_a_rocket_that_a_novice_runs_into():
    def is_hit(skill, seed):
        weapon = entity("weapon_arc", origin=(900, 0, 16))
        drill, person = standoff(weapon, skill=skill, seed=seed, walks=True)
        drill.put(person, -1000, -480)
        drill.run(0.5)
        ahead = drill.bot.velocity.unit()
        launch(drill.world, person.entity, ROCKET, drill.bot.position.along(ahead, 650.0), ahead * -900.0)
        return drill.happens(Hit, 0.8, actor=drill.bot.entity)

    assert sum(is_hit(1, seed) for seed in range(5)) >= 4
    assert sum(is_hit(5, seed) for seed in range(5)) <= 1


def test_each_skill_reacts_sooner_than_the_one_below():
    def reaction_s(skill):
        drill, _ = standoff(skill=skill)
        start = drill.world.tick
        assert drill.happens(Fired, 5)
        return (drill.world.tick - start) / TICK_RATE

    times = [reaction_s(skill) for skill in SKILLS]
    assert len(times) == 6
    assert times == sorted(set(times), reverse=True)
    assert times[-1] > 0.15  # No quicker than a person can be.


def test_each_skill_aims_better_than_the_one_below():
    def accuracy(skill):
        drill, person = standoff(skill=skill, distance=900)
        for _ in range(20):
            drill.put(person, 450, 0)
            drill.run(1)
        return len(drill.seen(Hit)) / len(drill.seen(Fired))

    shares = [accuracy(skill) for skill in SKILLS]
    assert shares == sorted(set(shares))


@pytest.mark.parametrize(("health", "wanted"), [(20, "item_health"), (100, "item_armor")])
def test_a_bot_goes_first_for_what_it_needs_most(health, wanted):
    items = [entity("item_health", origin=(0, -300, 16)), entity("item_armor", origin=(0, 300, 16))]
    drill = Drill(*HALL, *items)
    drill.start()
    drill.put(drill.bot, 0, 0)
    drill.arm(drill.bot, ARC)
    drill.world.vitals[drill.bot.entity].health = health
    drill.instance.bot_manager.set_navigation(drill.navigation)  # It thinks afresh.

    assert drill.happens(PickedUp, 3)
    assert drill.bot.position.distance(drill.level.of_kind(wanted, "dm")[0].origin) < 64


def test_bots_fight_on_a_platform_without_walking_off_it():
    platform = box((-256, -256, -16), (256, 256, 0))
    drill = Drill(platform, spawn(-200, 0), spawn(200, 0, angle=180), skills=[3, 3])
    drill.run(30)

    assert set(drill.monitor.deaths) == {"stinger"}
