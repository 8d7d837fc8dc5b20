"""Leaving, rejoining, spectating and changing side gain nothing."""

import pytest
from msgspec.structs import replace

from harness.maps import box, entity
from harness.scenes import FLOOR, arm, hall, kill, shoot
from harness.stepper import ENDLESS, Client, Stepper
from overtick.geom.vec import Vec3
from overtick.net.reasons import Reason
from overtick.protocol import messages
from overtick.protocol.messages import ChooseTeam, Ready
from overtick.sim.damage import hurt
from overtick.sim.events import Died, Hit
from overtick.sim.kinds import Cause, MatchStage, Team
from overtick.sim.projectiles import launch
from overtick.sim.rules import Rules
from overtick.sim.weapons import ROCKET
from overtick_server.core.events import MatchEnded
from overtick_server.core.instance import MatchInstance
from overtick_server.core.roster import SlotConfig


def start(mode, players=2, slot_config=None, level=None, answers=None, **rules):
    match = Stepper(level or hall(), replace(ENDLESS, mode=mode, **rules), slot_config, answers=answers)
    return match, *(match.join(f"player {number}") for number in range(players))


def go(client, way):
    """Out of play, by one of the ways that a player can choose."""
    match = client.stepper
    if way == "leaves":
        client.session.close()
    else:
        side = match.world.team_of(client.actor).other
        client.session.send(ChooseTeam(Team.SPECTATOR if way == "watches" else side))
    match.step(4)


def come_back(client, way, new_key=False):
    match = client.stepper
    if way == "leaves":
        return match.join(identity=None if new_key else client.identity)
    client.session.send(ChooseTeam(Team.NONE))
    match.step(40)
    return client


@pytest.mark.parametrize("way", ["leaves", "watches", "changes side", "is moved"])
def test_a_shell_in_flight_goes_with_its_owner(way):
    match, mate, blue, shooter = start("tdm", players=3)
    match.put(shooter, (-900, 0, FLOOR))
    match.put(mate, (900, 0, FLOOR))
    mate.vitals.health = 1
    arm(shooter, ROCKET)
    shooter.look_at(mate.body.position)
    shoot(shooter, wait_s=0.1)
    assert match.world.projectiles
    go(*((blue, "leaves") if way == "is moved" else (shooter, way)))
    match.run(2.5)
    assert (mate.vitals.health, match.saw(Hit)) == (1, [])


@pytest.mark.parametrize("way", ["leaves", "watches", "changes side"])
def test_the_credit_for_a_fall_lapses_when_the_attacker_leaves_play(way):
    match, _, victim, attacker = start("tdm", players=3)
    match.put(attacker, (0, 0, FLOOR))
    match.put(victim, (200, 0, FLOOR))
    attacker.look_at(victim.body.position)
    shoot(attacker, wait_s=0.1)
    assert match.saw(Hit)
    go(attacker, way)
    match.join("next")
    match.put(victim, (2000, 0, -600))
    assert [death.killer for death in match.saw(Died) if death.actor == victim.actor] == [0]


def test_a_leavers_id_rests_and_no_player_ever_gets_one_of_the_creatures():
    instance, actors = MatchInstance(hall(), Rules("expedition")), []
    for _ in range(110):
        actors.append(instance.add_player("visitor"))
        instance.remove(actors[-1])
    assert actors == [*range(1, 56)] * 2


@pytest.mark.parametrize("way", ["leaves", "watches", "changes side"])
@pytest.mark.parametrize("under_fire", [False, True])
def test_leaving_play_alive_is_a_death_with_its_wait(way, under_fire):
    match, _, enemy, quitter = start("tdm", players=3)
    match.put(enemy, (0, 0, FLOOR))
    match.put(quitter, (200, 0, FLOOR))
    if under_fire:
        enemy.look_at(quitter.body.position)
        shoot(enemy, wait_s=0.1)
    go(quitter, way)
    assert (match.world.match.red, match.world.match.blue) == ((0, 1) if under_fire else (-1, 0))
    quitter = come_back(quitter, way)
    match.run(1.4)
    assert (match.world.scores[quitter.actor].deaths, quitter.vitals.alive()) == (1, False)
    assert (len(match.saw(Died)), len(enemy.saw(Died))) == (1, under_fire or way != "leaves")
    match.until(lambda: quitter.vitals.alive(), seconds=0.4)


@pytest.mark.parametrize("new_key", [False, True])
def test_rejoining_is_no_quick_respawn_even_with_a_new_key(new_key):
    match, killer, victim = start("dm")
    kill(killer, victim)
    go(victim, "leaves")
    victim = come_back(victim, "leaves", new_key)
    stranger = match.connect()
    stranger.address = ("10.0.0.1", 1)
    match.run(1)
    assert (victim.vitals.alive(), stranger.vitals.alive()) == (False, True)
    assert match.world.scores[victim.actor].deaths == (not new_key)


def test_a_change_of_sides_that_is_refused_changes_nothing():
    match, red, _ = start("tdm")
    red.vitals.health = 10
    go(red, "changes side")
    assert (match.world.team_of(red.actor), red.vitals.health) == (Team.RED, 10)


def lives(client):
    return client.stepper.world.explorers[client.actor].lives


def fall(client):
    client.stepper.put(client, (3000, 0, -600))
    client.stepper.run(1.1)


@pytest.mark.parametrize(("way", "new_key"), [("watches", False), ("leaves", False), ("leaves", True)])
@pytest.mark.parametrize("next_world", [False, True])
def test_an_explorer_pays_a_life_to_leave_and_gets_none_back(way, new_key, next_world):
    match, _, explorer = start("expedition")
    fall(explorer)
    go(explorer, way)
    if next_world:
        match.host.change_map(match.world.level, match.world.rules)
        match.run(0.3)
    assert lives(come_back(explorer, way, new_key)) == 1


def test_an_explorer_who_left_with_no_life_is_out_until_a_friend_reaches_a_checkpoint():
    checkpoint = entity("trigger_checkpoint", box((-32, -32, 0), (32, 32, 96)))
    match, friend, explorer = start("expedition", level=hall(checkpoint), lives=1)
    fall(explorer)
    go(explorer, "leaves")
    explorer = come_back(explorer, "leaves")
    assert (lives(explorer), explorer.vitals.alive()) == (0, False)
    go(explorer, "leaves")
    match.put(friend, (0, 0, FLOOR))
    explorer = come_back(explorer, "leaves")
    assert (lives(explorer), explorer.vitals.alive()) == (1, True)


def test_an_explorers_bot_does_not_get_its_lives_back_by_giving_way():
    match, explorer = start("expedition", players=1, slot_config=SlotConfig(bots=1))
    (bot,) = set(match.world.players) - {explorer.actor}
    match.world.publish(bot, replace(match.world.explorers[bot], lives=1))
    go(explorer, "leaves")
    come_back(explorer, "leaves")
    assert sorted(explorer.lives for explorer in match.world.explorers.values()) == [1, 2]


def test_warm_up_kills_do_not_come_back_with_a_player_who_sat_out_the_start():
    match, killer, *others = start("dm", players=3, warmup_s=60, score_limit=1)
    kill(killer, others[0])
    go(killer, "leaves")
    for client in others:
        client.session.send(Ready())
    match.until(lambda: match.world.match.stage is MatchStage.LIVE)
    killer = come_back(killer, "leaves")
    match.run(1.1)
    score = match.world.scores[killer.actor]
    assert (score.points, score.kills, match.world.match.stage) == (0, 0, MatchStage.LIVE)


class Results(list):
    def record(self, _, ended):
        self.append((ended.match.winner, ended.match.winning_team, len(ended.players)))


@pytest.mark.parametrize("way", ["leaves", "watches"])
@pytest.mark.parametrize("score", ["level", "behind", "ahead"])
@pytest.mark.parametrize("mode", ["duel", "elimination"])
def test_quitting_a_duel_or_emptying_a_team_is_a_forfeit_at_any_score(mode, score, way):
    results = Results()
    match, winner, quitter = start(mode, answers={MatchEnded: results.record})
    if score != "level":
        kill(*((winner, quitter) if score == "behind" else (quitter, winner)))
    go(quitter, way)
    result = (winner.actor, Team.NONE, 2) if mode == "duel" else (0, Team.RED, 2)
    assert results == [result]
    come_back(quitter, way)
    match.run(2)
    shown = winner.match.world.match
    assert (shown.stage, shown.winner, shown.winning_team) == (MatchStage.OVER, *result[:2])


def test_a_forfeit_by_joining_the_bots_is_a_defeat():
    match, person = start("elimination", players=1, slot_config=SlotConfig(bots=1))
    team = match.world.team_of(person.actor)
    go(person, "changes side")
    match.run(1.1)
    assert (match.world.match.winning_team, match.world.team_of(person.actor)) == (team.other, team)


def test_a_forfeit_by_the_last_person_has_its_result_and_the_empty_server_moves_on():
    results = Results()
    answers = {MatchEnded: results.record}
    match, person = start("duel", players=1, slot_config=SlotConfig(fill_to=2), answers=answers)
    (bot,) = set(match.world.players) - {person.actor}
    go(person, "leaves")
    assert (results, match.world.match.stage) == ([(bot, Team.NONE, 2)], MatchStage.WARMUP)


@pytest.mark.parametrize("case", ["countdown", "queued", "team-mate stays", "shutdown"])
def test_what_is_no_forfeit(case):
    results, mode = Results(), "elimination" if case == "team-mate stays" else "duel"
    answers = {MatchEnded: results.record}
    match, first, _, third = start(mode, players=3, answers=answers, warmup_s=int(case == "countdown"))
    if case == "countdown":
        match.until(lambda: match.world.match.stage is MatchStage.COUNTDOWN)
    if case == "shutdown":
        match.host.drop(match.host.players()[0], Reason.SHUTDOWN)
    else:
        go(third if case == "queued" else first, "leaves")
    match.run(1)
    assert results == []


def test_a_joiner_does_not_restart_the_warm_up():
    match, *_ = start("dm", warmup_s=5)
    ends_tick = match.world.match.ends_tick
    match.run(2)
    match.join()
    assert match.world.match.ends_tick == ends_tick


@pytest.mark.parametrize("way", ["leaves", "watches"])
def test_stepping_out_of_a_warm_up_only_stops_its_clock(way):
    match, _, restless = start("duel", warmup_s=5)
    match.run(3)
    go(restless, way)
    match.run(3)
    come_back(restless, way)
    assert match.world.match.stage is MatchStage.WARMUP
    match.until(lambda: match.world.match.stage is MatchStage.COUNTDOWN, seconds=2)


@pytest.fixture
def slow(monkeypatch):
    """The players of these names never say that they have loaded the map."""
    names, frame = {"slow"}, Client.frame

    def frame_without_loading(client, now_s):
        with monkeypatch.context() as patch:
            if client.name in names:
                patch.setattr(messages, "Loaded", lambda _: messages.Follow(0))
            frame(client, now_s)

    monkeypatch.setattr(Client, "frame", frame_without_loading)
    return names


def test_a_duellist_who_never_loads_the_next_map_loses_the_place_after_ten_seconds(slow):
    match, first, second, third = start("duel", players=3)
    slow.add("player 0")
    match.host.change_map(match.world.level, match.world.rules)
    match.run(9.5)
    assert match.world.match.stage is MatchStage.WARMUP
    match.run(1)
    assert match.world.match.stage is MatchStage.LIVE
    assert (second.vitals.alive(), third.vitals.alive()) == (True, True)
    slow.clear()
    match.host.instance.controller.on_map_loaded(first.actor)
    assert match.world.players[first.actor].queue == 1


@pytest.mark.parametrize("mode", ["duel", "elimination"])
def test_a_joiner_who_never_loads_takes_no_bots_place(slow, mode):
    match, _ = start(mode, players=1, slot_config=SlotConfig(fill_to=2))
    sides = {actor: player.team for actor, player in match.world.players.items()}
    match.connect("slow")
    match.run(2)
    assert {actor: match.world.team_of(actor) for actor in sides} == sides
    assert (len(match.world.players), match.world.match.stage) == (3, MatchStage.LIVE)


def test_an_explorer_who_never_loads_does_not_keep_a_lost_world_going(slow):
    match, explorer = start("expedition", players=1, lives=1)
    match.connect("slow")
    match.run(0.3)
    fall(explorer)
    assert match.world.match.stage is MatchStage.OVER


def test_a_new_connection_keeps_the_life_as_it_is_and_forfeits_if_it_never_loads(slow):
    match, winner, old = start("duel")
    old.vitals.health = 10
    assert match.join(identity=old.identity).vitals.health == 10
    match.run(10.5)
    assert match.world.match.stage is MatchStage.LIVE
    match.connect("slow", identity=old.identity)
    match.run(10.5)
    assert match.world.match.winner == winner.actor


def test_bots_do_not_start_without_the_only_person_however_slow(slow):
    match = Stepper(hall(), ENDLESS, SlotConfig(bots=2))
    match.connect("slow")
    match.run(11)
    assert match.world.match.stage is MatchStage.WARMUP


def bots_of(match):
    return [actor for actor, player in match.world.players.items() if player.bot]


def test_a_friend_who_takes_a_bots_place_does_not_spare_its_opponent_the_defeat():
    match, person = start("duel", players=1, slot_config=SlotConfig(fill_to=2))
    (bot,) = bots_of(match)
    person.vitals.protected_until = 0
    hurt(match.world, person.actor, 1000, Cause.LANCE, bot)
    match.join("friend")
    assert (person.match.world.match.winner, bots_of(match)) == (bot, [bot])


@pytest.mark.parametrize("mode", ["duel", "elimination"])
def test_sitting_out_the_first_countdown_starts_no_match_and_buys_no_new_warm_up(mode):
    match, _, restless = start(mode, warmup_s=2)
    match.until(lambda: match.world.match.stage is MatchStage.COUNTDOWN)
    go(restless, "watches")
    match.until(lambda: match.world.match.stage is not MatchStage.COUNTDOWN)
    assert match.world.match.stage is MatchStage.WARMUP
    come_back(restless, "watches")
    assert match.world.match.stage is MatchStage.COUNTDOWN


def test_a_bot_that_gives_way_in_a_duel_leaves_play_at_once_and_its_shells_with_it():
    match, _ = start("duel", players=1, slot_config=SlotConfig(bots=1), warmup_s=60)
    (bot,) = bots_of(match)
    launch(match.world, bot, ROCKET, Vec3(0.0, 0.0, 200.0), Vec3(1.0, 0.0, 0.0))
    match.connect("newcomer")
    match.until(lambda: match.world.players[bot].queue)
    assert (match.world.vitals[bot].alive(), match.world.projectiles) == (False, {})


def test_a_bot_in_the_queue_gives_way_before_the_one_that_duels():
    match, _ = start("duel", players=1, slot_config=SlotConfig(max_players=3, bots=2))
    duelling = [bot for bot in bots_of(match) if not match.world.players[bot].queue]
    match.host.slot_config.bots = 1
    match.run(1.1)
    assert bots_of(match) == duelling


def test_a_friend_who_takes_a_bots_place_in_elimination_wipes_no_score():
    match, person = start("elimination", players=1, slot_config=SlotConfig(fill_to=2))
    (bot,), team = bots_of(match), match.world.team_of(person.actor)
    match.host.instance.controller.mode.score_team(team.other, 4)
    friend = match.join("friend")
    match.run(1.1)
    assert (bots_of(match), match.world.match.stage) == ([bot], MatchStage.LIVE)
    hurt(match.world, person.actor, 1000, Cause.FALL)
    match.run(6.2)
    assert (bots_of(match), person.vitals.alive(), friend.vitals.alive()) == ([], True, True)
    assert (match.world.match.stage, match.world.match.red + match.world.match.blue) == (MatchStage.LIVE, 5)


def test_leavers_cannot_have_the_other_teams_last_survivor_moved_out_of_the_round():
    match, *clients = start("elimination", players=6)
    match.host.change_map(match.world.level, match.world.rules)
    match.run(0.5)
    for client in clients[0:4:2]:
        hurt(match.world, client.actor, 1000, Cause.FALL)
    for client in clients[1:5:2]:
        go(client, "leaves")
    match.run(1.1)
    assert (clients[4].vitals.alive(), match.world.match.stage) == (True, MatchStage.LIVE)


def test_levelling_the_teams_spares_the_flag_carrier():
    flags = entity("item_flag_red", origin=(-600, 0, FLOOR)), entity("item_flag_blue", origin=(600, 0, FLOOR))
    match, _, blue, carrier = start("ctf", players=3, level=hall(*flags))
    match.put(carrier, (600, 0, FLOOR))
    go(blue, "leaves")
    match.run(1.1)
    assert carrier.actor in [flag.carrier for flag in match.world.flags.values()]
