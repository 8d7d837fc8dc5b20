import threading

import pygame
import pytest

from harness.hosting import Hosted, write_map
from harness.maps import level_of, room, spawn
from harness.rig import SERVER
from overtick.files.keys import known_key, remember_key
from overtick.net.address import parse_address
from overtick.net.identity import fingerprint
from overtick.net.reasons import Reason
from overtick.net.wire import SILENCE_TIMEOUT_S
from overtick.protocol.messages import ChooseTeam
from overtick.sim import weapons
from overtick.sim.kinds import Team
from overtick.sim.rules import Rules
from overtick_client.app.game import AppResult
from overtick_client.connect.status import JoinFailed, KeyMismatch, NeedsPassword
from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.profile.profiles import Profiles
from overtick_server.core.events import JoinRequested

LOCAL = {"target": LocalMatch(), "host": {"local": True}}


def ask_for_password(host, request):
    if request.hello.password == "sesame":
        host.accept(request)
    else:
        host.refuse(request, Reason.PASSWORD)


def test_the_menu_chooses_a_slot_opens_the_settings_and_exits(start):
    rig = start(None)

    rig.tap("2", "s")
    assert (rig.game.profiles.current.slot, rig.phase) == (2, "main_setup")

    rig.tap("s", "escape")
    assert rig.phase == "init"
    assert rig.game._presenter._sound.last["set_volumes"][0].on is False
    assert [each.settings.value.sound.on for each in Profiles().all] == [True, False, True]

    rig.tap("escape")
    assert rig.result is AppResult.SUCCESS


def test_enter_starts_a_quick_match_on_loopback_and_esc_gives_it_up(start):
    rig = start(None)
    rig.match.frozen = True
    rig.run(0.1)

    rig.tap("return", "down", "return")
    assert rig.phase == "connecting"
    assert {"--bind=127.0.0.1", "--port=0", "--map=foundry", "--bots=5"} <= set(rig.servers[0].arguments)

    rig.tap("escape")
    assert (rig.phase, "stop" in rig.servers[0].last) == ("init", True)


def test_f1_and_f2_toggle_in_every_phase(start):
    rig, seen = start(None), {}

    def toggle():
        rig.tap("f1", "f2")
        seen[rig.phase] = (rig.game.shows_overlay, rig.game.shows_panel)
        rig.tap("f1", "f2")

    for key in ("s", "escape"):
        rig.tap(key)
        toggle()
    rig.match.frozen = True
    rig.tap("return", "down", "return")
    toggle()
    rig.match.frozen = False
    rig.enter()
    for key in ("f1", "escape", "s"):
        rig.tap(*([key] * (2 if key == "f1" else 1)))
        toggle()

    steps = ["main_setup", "init", "connecting", "play", "pause", "play_setup"]
    assert seen == dict.fromkeys(steps, (True, True))


def test_pausing_alone_stops_the_match_through_the_settings_and_it_resumes_at_normal_speed(start):
    rig = start(**LOCAL).enter()
    rig.tap("escape")
    rig.run(0.1)
    stopped_at = rig.match.world.tick

    rig.tap("s")
    paused = rig.run(12, 0.1)
    assert (rig.phase, rig.match.world.tick) == ("play_setup", stopped_at)
    assert all(report.rendered and not report.ticks for report in paused)

    rig.tap("escape")
    assert rig.phase == "pause"
    rig.tap("escape")
    assert rig.phase == "play"
    assert sum(report.ticks for report in rig.run(1)) == pytest.approx(128, abs=4)


def test_pausing_a_shared_match_lets_it_go_on(start):
    rig = start().enter()

    rig.tap("escape")

    assert sum(report.ticks for report in rig.run(1)) == pytest.approx(128, abs=4)
    assert rig.phase == "pause"


def test_a_map_that_changes_under_the_pause_menu_is_played(start):
    rig = start(**LOCAL).enter()
    rig.tap("escape")
    other = level_of(room(), spawn(100, 100))

    rig.match.host.change_map(other, rig.match.world.rules)
    rig.until(lambda: rig.phase == "play")

    assert rig.game.renderer.last["set_level"][0].digest == other.digest
    assert not rig.match.host.paused


def duel_to_one_point(start, wins):
    level = level_of(room(), spawn(-200, 0), spawn(200, 0, angle=180))
    rig = start(level=level, rules=Rules(score_limit=1, warmup_s=0)).enter()
    other = rig.match.connect("other")
    rig.until(lambda: other.match and other.vitals.alive() and not rig.match.world.is_combat_disabled())
    for actor in (rig.live_match.actor, other.actor):
        vitals = rig.match.world.vitals[actor]
        vitals.health, vitals.protected_until = 1, 0
        assert rig.match.world.inventories[actor].weapon == weapons.STINGER
    rig.run(0.3)
    if wins:
        rig.click()
    else:
        other.look_at(rig.body.position)
        other.intent.fire = True
    rig.until(lambda: rig.phase != "play")
    return rig


@pytest.mark.parametrize("phase", ["win", "lost"])
def test_a_result_takes_a_key_as_ready_only_after_half_a_second_and_a_timer_bounds_the_wait(start, phase):
    rig = duel_to_one_point(start, wins=phase == "win")

    def is_ready():
        rig.run(0.1)
        return rig.match.world.players[rig.live_match.actor].ready

    rig.tap("x")
    assert (rig.phase, is_ready()) == (phase, False)
    rig.run(0.5)
    rig.tap("f1", "f2", "f2", "f3", "t", "x", "escape")
    assert not is_ready()
    rig.click()
    assert is_ready()

    rig.until(lambda: rig.phase == "play", frame_s=0.1)
    assert not any(score.points for score in rig.live_match.world.scores.values())


def test_a_spectator_follows_each_player_in_turn_and_then_flies(start):
    rig = start().enter()
    others = [rig.match.connect(name) for name in "ab"]
    session = rig.game.network.session
    session.send(ChooseTeam(Team.SPECTATOR))
    rig.run(0.6)

    followed = []
    for _ in range(3):
        rig.click()
        followed.append(session.match.following)
    rig.tap("space")

    assert [*followed, session.match.following] == [others[0].actor, others[1].actor, others[0].actor, 0]


def test_a_map_that_takes_longer_to_load_than_a_timeout_is_still_entered(start, monkeypatch):
    monkeypatch.setattr("overtick_client.connect.network.KEEP_ALIVE_S", 0.001)
    rig, loaded = start(), threading.Event()
    network, send, spawned = rig.game.network, rig.game.network.send, []
    until_s = rig.clock.now_s() + 2 * SILENCE_TIMEOUT_S

    def send_and_wait_a_second(_):
        send(rig.clock.now_s())
        rig.clock.sleep_until(rig.clock.now_s() + 1)
        spawned.extend(vitals for vitals in rig.match.world.vitals.values() if vitals.alive())
        if rig.clock.now_s() > until_s:
            network.send = send
            loaded.set()

    def load_slowly(*_):
        network.send = send_and_wait_a_second
        assert loaded.wait(60)

    rig.game.renderer.set_level = load_slowly
    rig.until(loaded.is_set)
    rig.enter()

    assert rig.clock.now_s() > until_s
    assert not spawned


def test_an_absent_server_is_named_within_five_seconds_and_the_program_then_fails(start, caplog):
    rig = start()
    rig.match.frozen = True

    rig.run(5, 0.1)
    assert isinstance(rig.game.network.status(), JoinFailed)
    rig.run(5, 0.1)

    assert rig.result is AppResult.FAILURE
    assert [message.split(" from")[0] for message in caplog.messages] == ["arena.example: No answer"]


def test_esc_after_a_failure_returns_to_the_menu(start):
    rig = start()
    rig.match.frozen = True
    rig.run(5.5, 0.1)

    rig.tap("escape")
    rig.run(5, 0.1)

    assert (rig.phase, rig.result) == ("init", AppResult.CONTINUE)


def test_after_a_drop_one_key_rejoins_and_the_server_is_among_the_recent_ones(start):
    rig = start().enter()
    rig.match.host.drop(rig.match.host.players()[0], Reason.KICKED)
    rig.run(6, 0.1)
    assert rig.phase == "connecting"
    assert rig.game.network.status() == JoinFailed("You were removed from the server.")

    rig.tap("return")
    rig.enter()

    assert Profiles().current.servers.value.recent == [SERVER.address]


def test_a_locked_server_asks_for_its_password(start):
    rig = start(Join("locked.example", "guess"), host={"answers": {JoinRequested: ask_for_password}})
    rig.run(0.5)
    assert rig.game.network.status() == NeedsPassword(was_wrong=True)

    rig.send(pygame.TEXTINPUT, text="sesame")
    rig.run(0.1)
    rig.tap("return")

    assert rig.enter().result is AppResult.CONTINUE


def test_a_changed_key_shows_both_fingerprints_and_is_kept_only_once_trusted(start):
    server, old_key = parse_address(SERVER.address), bytes(range(32))
    remember_key(server, old_key)
    rig = start()
    rig.run(0.5)
    new_key = rig.game.network.session.end_reason.key
    assert rig.game.network.status() == KeyMismatch(fingerprint(old_key), fingerprint(new_key))
    assert (known_key(server), rig.match.host.players()) == (old_key, [])

    rig.tap("right", "return")
    rig.enter()

    assert known_key(server) == new_key


def test_a_local_server_that_dies_is_reported_in_its_own_words(start):
    rig = start(**LOCAL).enter()

    rig.servers[0].failure = "out of luck"
    rig.run(0.1)

    assert (rig.phase, rig.game.network.status()) == ("connecting", JoinFailed("out of luck"))


def test_where_the_game_cannot_quit_neither_esc_nor_a_failure_to_join_ends_it(start):
    rig = start(platform={"can_quit": False})
    rig.match.frozen = True

    rig.run(10, 0.1)
    assert isinstance(rig.game.network.status(), JoinFailed)
    rig.tap("escape", "escape")

    assert (rig.phase, rig.result) == ("init", AppResult.CONTINUE)


def test_a_player_who_is_out_of_the_round_follows_a_team_mate(start):
    rig = start(
        rules=Rules("elimination", warmup_s=0), level=level_of(room(), *(spawn(x) for x in (-300, 0, 300)))
    )
    rig.until(lambda: rig.phase == "play")
    _, mate = rig.match.connect("enemy"), rig.match.connect("mate")
    rig.until(lambda: mate.match and rig.live_match.vitals.alive() and mate.vitals.alive(), seconds=100)
    rig.match.world.vitals[rig.live_match.actor].health = 0
    rig.until(lambda: rig.live_match.following)
    assert rig.match.world.are_allies(rig.live_match.actor, rig.live_match.following)


def test_changing_the_match_gives_a_server_commands_that_it_takes_even_for_a_name_with_a_space(start):
    rig = start(**LOCAL).enter()
    rig.game.network.change_match(LocalMatch("my yard", "tdm", bots=2, skill=4), starts_now=True)
    rig.run(0.5)
    echoed = [line.text for line in rig.game.network.session.chat]
    write_map("my yard")
    server = Hosted()

    assert [server.command(line[1:]) for line in echoed][-1] == "Now playing tdm on my yard."
    assert (server.host.slot_config.bots, server.host.slot_config.skill) == (2, 4)
