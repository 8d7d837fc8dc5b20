import pytest
from msgspec.structs import replace

from harness.maps import box, entity, level_of
from harness.scenes import FLOOR, HALL, arm, face_off, hall, kill, shoot
from harness.stepper import ENDLESS, ROUGH, Stepper
from overtick.errors import UserError
from overtick.geom.vec import Vec3
from overtick.maps.entities import HURT_STARTS_OFF
from overtick.protocol.messages import ChooseTeam, Ready, Vote
from overtick.sim.damage import hurt
from overtick.sim.events import Died, FlagMove, FlagMoved, Hit
from overtick.sim.kinds import Cause, MatchStage, Team
from overtick.sim.rules import Rules
from overtick.sim.weapons import INFINITE_AMMO, LANCE, ROCKET
from overtick_server.core.events import MatchEnded, NextMapWanted
from overtick_server.core.roster import SlotConfig

RED_BASE, BLUE_BASE = (-600, 0, FLOOR), (600, 0, FLOOR)
FLAGS = entity("item_flag_red", origin=RED_BASE) + entity("item_flag_blue", origin=BLUE_BASE)


def start(mode, players=2, slot_config=None, answers=None, **rules):
    match = Stepper(hall(FLAGS), replace(ENDLESS, mode=mode, **rules), slot_config, answers=answers)
    return match, *(match.join(f"player {number}") for number in range(players))


def teams(match):
    return sorted(player.team for player in match.world.players.values())


def flag(match, team):
    return next(flag for flag in match.world.flags.values() if flag.team is team)


def test_deathmatch_ends_at_the_score_limit_and_starts_again_when_all_are_ready():
    match, winner, loser = start("dm", score_limit=2)
    kill(winner, loser)
    assert match.world.match.stage is MatchStage.LIVE
    kill(winner, loser)
    shown = loser.match.world
    assert (shown.match.stage, shown.match.winner) == (MatchStage.OVER, winner.actor)
    assert (shown.scores[winner.actor].kills, shown.scores[winner.actor].accuracy_percent) == (2, 100)
    winner.session.send(Ready())
    match.run(1)
    assert match.world.match.stage is MatchStage.OVER
    loser.session.send(Ready())
    match.run(1)
    assert loser.match.world.match.stage is MatchStage.LIVE
    assert [score.points for score in loser.match.world.scores.values()] == [0, 0]


def test_the_vote_chooses_what_comes_next_and_a_timer_bounds_the_wait():
    def start_chosen(host, event):
        host.change_map(host.instance.world.level, replace(ENDLESS, mode=["dm", "tdm"][event.choice]))

    answers = {MatchEnded: lambda host, _: host.open_map_vote(["dm", "tdm"]), NextMapWanted: start_chosen}
    match, winner, loser = start("dm", answers=answers, score_limit=1)
    kill(winner, loser)
    loser.session.send(Vote(1))
    match.run(14)
    assert winner.match.world.ballots[0].tallies == (0, 1)
    match.run(1.5)
    assert winner.match.world.rules.mode == "tdm"


def test_a_tie_at_the_time_limit_goes_to_overtime_which_the_next_kill_ends():
    match, first, second = start("dm", time_limit_s=1)
    match.run(1.5)
    assert (first.match.world.match.stage, first.match.world.match.overtime) == (MatchStage.LIVE, True)
    kill(second, first)
    assert (match.world.match.stage, match.world.match.winner) == (MatchStage.OVER, second.actor)


def test_the_leader_wins_when_time_runs_out_and_then_nothing_fires():
    match, first, second = start("dm", time_limit_s=3)
    kill(first, second)
    match.run(3)
    assert match.world.match.winner == first.actor
    ammo = list(first.inventory.ammo)
    shoot(first)
    assert first.inventory.ammo == ammo


def test_warm_up_ends_when_all_are_ready_and_its_kills_do_not_count():
    match, first, second = start("dm", warmup_s=60)
    kill(first, second)
    first.session.send(Ready())
    match.run(0.5)
    assert match.world.match.stage is MatchStage.WARMUP
    second.session.send(Ready())
    match.run(0.5)
    assert match.world.match.stage is MatchStage.COUNTDOWN
    match.run(3)
    assert (match.world.match.stage, match.world.scores[first.actor].kills) == (MatchStage.LIVE, 0)
    assert second.vitals.alive()


def test_warm_up_waits_for_an_opponent_but_not_for_ever_for_a_ready():
    match, _ = start("dm", players=1, warmup_s=1)
    match.run(2)
    assert match.world.match.stage is MatchStage.WARMUP
    match.join()
    match.run(1)
    assert match.world.match.stage is MatchStage.COUNTDOWN


def test_a_player_who_joins_in_mid_match_sees_the_score_and_plays_at_once():
    match, first, second = start("dm")
    kill(first, second)
    late = match.join()
    assert late.match.world.scores[first.actor].points == 1
    assert late.match.vitals.alive()


def test_a_spectator_flies_through_walls_unseen_follows_a_player_and_can_join_again():
    match, watcher, player = start("dm")
    watcher.session.send(ChooseTeam(Team.SPECTATOR))
    watcher.intent.jump = True
    match.run(1.5)
    assert watcher.body.position.z > 600
    assert watcher.actor not in player.match.remote_poses
    watcher.session.follow(player.actor)
    match.step(8)
    assert match.host.players()[0].snapshots.viewer == player.actor
    watcher.session.send(ChooseTeam(Team.NONE))
    match.run(2.5)
    assert watcher.actor in player.match.remote_poses
    assert (watcher.match.following, watcher.body.flying) == (0, False)


@pytest.mark.parametrize("mode", ["dm", "tdm", "duel", "ctf", "elimination"])
def test_instagib_gives_an_endless_lance_that_kills_in_one_hit(mode):
    match, shooter, target = face_off(FLAGS, rules=replace(ENDLESS, mode=mode, instagib=True))
    target.vitals.health = target.vitals.armor = 200
    shoot(shooter)
    assert (shooter.inventory.weapon, shooter.inventory.ammo[LANCE]) == (LANCE, INFINITE_AMMO)
    assert [death.actor for death in match.saw(Died)] == [target.actor]


def test_team_deathmatch_counts_kills_for_the_team_and_spares_team_mates():
    match, red, blue, mate = start("tdm", players=3, score_limit=2)
    kill(red, mate)
    assert not match.saw(Hit)
    match.put(mate, (0, 0, FLOOR))
    kill(red, blue)
    match.put(red, (0, -200, FLOOR))
    kill(mate, blue)
    assert (match.world.match.red, match.world.match.winning_team) == (2, Team.RED)


def test_teams_are_levelled_when_players_leave_and_cannot_be_stacked():
    match, *clients = start("tdm", players=4)
    clients[1].session.send(ChooseTeam(Team.RED))
    match.run(0.2)
    assert teams(match) == [Team.RED] * 2 + [Team.BLUE] * 2
    clients[1].session.close()
    clients[3].session.close()
    match.run(1.2)
    assert teams(match) == [Team.RED, Team.BLUE]


def test_a_player_may_change_sides_by_swapping_with_a_bot():
    match, player = start("tdm", players=1, slot_config=SlotConfig(bots=3))
    wanted = match.world.team_of(player.actor).other
    player.session.send(ChooseTeam(wanted))
    match.run(1.2)
    assert match.world.team_of(player.actor) is wanted
    assert teams(match) == [Team.RED] * 2 + [Team.BLUE] * 2


def test_a_duel_queues_the_rest_and_the_winner_stays_on():
    match, loser, winner, third, fourth = start("duel", players=4, score_limit=1)
    assert [match.world.players[client.actor].queue for client in (third, fourth)] == [1, 2]
    kill(winner, loser)
    for client in match.clients:
        client.session.send(Ready())
    match.run(1.5)
    assert [match.world.players[client.actor].queue for client in match.clients] == [2, 0, 0, 1]
    assert [client.vitals.alive() for client in match.clients] == [False, True, True, False]


def test_when_a_duellist_leaves_the_next_in_line_starts_afresh():
    match, first, second, third = start("duel", players=3)
    kill(first, second)
    second.session.close()
    match.run(0.1)
    for client in (first, third):
        client.session.send(Ready())
    match.run(1)
    assert third.vitals.alive()
    assert (match.world.match.stage, match.world.scores[first.actor].points) == (MatchStage.LIVE, 0)


def test_a_person_takes_a_bots_place_in_a_duel():
    match, player = start("duel", players=1, slot_config=SlotConfig(bots=3))
    assert player.vitals.alive()
    assert teams(match).count(Team.SPECTATOR) == 2


def test_a_capture_needs_the_own_flag_at_home_and_a_touch_returns_it():
    match, red, blue = start("ctf", score_limit=1)
    match.put(blue, RED_BASE)
    match.put(blue, (0, -500, FLOOR))
    match.put(red, BLUE_BASE)
    match.put(red, RED_BASE)
    assert (flag(match, Team.BLUE).carrier, match.world.match.red) == (red.actor, 0)
    kill(red, blue)
    assert match.world.match.red == 0
    match.put(red, flag(match, Team.RED).position.raised(8.0).xyz())
    match.put(red, RED_BASE)
    moves = [FlagMove.TAKEN, FlagMove.TAKEN, FlagMove.DROPPED, FlagMove.RETURNED, FlagMove.CAPTURED]
    assert [event.move for event in blue.saw(FlagMoved)] == moves
    assert blue.match.world.match.winning_team is Team.RED


@pytest.mark.parametrize("delay_ticks", [0, 1])
def test_a_carrier_and_an_escort_who_touch_their_dropped_flag_together_only_return_it(delay_ticks):
    match, escort, blue, carrier = start("ctf", players=3)
    match.put(blue, RED_BASE)
    match.put(carrier, BLUE_BASE)
    match.put(carrier, (300, 300, FLOOR))
    kill(escort, blue)
    match.step(delay_ticks)
    dropped = flag(match, Team.RED).position
    for client, side in ((escort, -20.0), (carrier, 20.0)):
        client.body.position = Vec3(dropped.x, dropped.y + side, FLOOR)
    match.step(4)
    assert flag(match, Team.RED).at_home
    assert (flag(match, Team.BLUE).carrier, match.world.match.red) == (carrier.actor, 0)


@pytest.mark.parametrize("mishap", ["leaves", "watches", "falls"])
def test_no_flag_is_lost_with_its_carrier(mishap):
    match, red, _ = start("ctf")
    match.put(red, BLUE_BASE)
    match.put(red, (2000, 0, 0) if mishap == "falls" else (0, 0, FLOOR))
    if mishap == "leaves":
        red.session.close()
    elif mishap == "watches":
        red.session.send(ChooseTeam(Team.SPECTATOR))
    match.until(lambda: not flag(match, Team.BLUE).carrier, seconds=3)
    assert flag(match, Team.BLUE).at_home == (mishap == "falls")
    match.until(lambda: flag(match, Team.BLUE).at_home, seconds=30.1)
    assert match.world.match.stage is MatchStage.LIVE


@pytest.mark.parametrize(
    ("classname", "keys", "goes_home"),
    [
        ("trigger_hurt", {"dmg": 1000}, True),
        ("trigger_hurt", {"dmg": 50}, True),
        ("trigger_spikes", {}, True),
        ("trigger_teleport", {"target": "out"}, True),
        ("trigger_hurt", {"dmg": 1000, "spawnflags": HURT_STARTS_OFF}, False),
    ],
)
def test_a_flag_dropped_over_a_pit_that_a_volume_floors_goes_home_at_once(classname, keys, goes_home):
    pit = entity(classname, box((-100, -100, 100), (100, 100, 108)), **keys)
    way_out = entity("info_teleport_destination", origin=(0, 800, 0), targetname="out")
    match = Stepper(hall(FLAGS, pit, way_out), replace(ENDLESS, mode="ctf"))
    red, blue = match.join(), match.join()
    match.put(red, BLUE_BASE)
    match.put(red, (0, 0, 400))
    hurt(match.world, red.actor, 1000, Cause.LANCE, blue.actor)
    match.step(2)
    assert (flag(match, Team.BLUE).carrier, flag(match, Team.BLUE).at_home) == (0, goes_home)


def test_elimination_keeps_the_dead_out_until_a_team_is_gone():
    match, red, blue, mate = start("elimination", players=3, score_limit=2)
    assert (red.inventory.owned, mate.body.flying) == (255, True)
    kill(red, blue)
    assert (match.world.match.stage, match.world.match.red) == (MatchStage.ROUND_OVER, 1)
    kill(blue, mate)
    match.run(3)
    assert (match.world.match.stage, mate.body.flying) == (MatchStage.LIVE, True)
    kill(red, blue)
    assert (match.world.match.stage, match.world.match.winning_team) == (MatchStage.OVER, Team.RED)


def test_elimination_has_free_rocket_jumps_and_gives_a_round_that_runs_out_to_the_healthier():
    match, red, blue = start("elimination")
    match.put(red, (0, 0, FLOOR))
    arm(red, ROCKET)
    red.intent.pitch = -89.0
    shoot(red, wait_s=0.3)
    assert red.body.position.z > 100
    assert not match.saw(Hit)
    blue.vitals.health = 50
    match.world.publish(0, replace(match.world.match, ends_tick=match.world.tick))
    match.step(2)
    assert (match.world.match.red, match.world.match.blue) == (1, 0)


def test_topped_up_bots_give_way_to_people_and_fixed_ones_only_when_places_run_out():
    match = Stepper(hall(), slot_config=SlotConfig(max_players=4, bots=2, fill_to=3))
    counts = []
    for _ in range(3):
        counts.append(sum(player.bot for player in match.world.players.values()))
        match.join()
    counts.append(sum(player.bot for player in match.world.players.values()))
    assert counts == [3, 2, 2, 1]


@pytest.mark.parametrize(
    ("level", "mode", "cause"), [(level_of(HALL), "dm", "no spawn point"), (hall(), "ctf", "no red flag")]
)
def test_a_map_that_cannot_be_played_says_why(level, mode, cause):
    with pytest.raises(UserError, match=cause):
        Stepper(level, Rules(mode))


def test_the_first_round_waits_for_a_person_who_is_still_loading():
    match = Stepper(hall(), Rules("elimination", warmup_s=0), SlotConfig(bots=3))
    client = match.join(conditions=ROUGH)
    assert client.vitals.alive()
