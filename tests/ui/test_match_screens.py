"""The HUD, chat, pause and results, over a real host."""

import math

import pygame
import pytest

from harness.maps import entity, level_of, room, spawn
from harness.stepper import ENDLESS, Stepper
from overtick.geom.vec import Vec3
from overtick.protocol.messages import ChooseTeam
from overtick.sim.events import HintShown
from overtick.sim.kinds import MatchStage, Signal, Team
from overtick.sim.replicated import PlayerInfo, Score
from overtick.sim.rules import Rules
from overtick.text import CHAT_LENGTH_MAX
from overtick_client.phases.in_match import send_choice
from overtick_client.profile.bindings import Action
from overtick_client.profile.profiles import Profile
from overtick_client.ui.hud.hit_markers import screen_bearing
from overtick_client.ui.hud.link_status import LinkStatus
from overtick_client.view.announcer import Announcer
from overtick_client.view.scene import Camera
from overtick_server.core.events import MatchEnded

ODD_NAME = "%s%n ##a <b>Ж你"
FLAGS = (entity("item_flag_red", origin=(0, 400, 24)), entity("item_flag_blue", origin=(0, -400, 24)))
LEVEL = level_of(room(), spawn(-300), spawn(300), *FLAGS)
MAP_VOTE = {MatchEnded: lambda host, _: host.open_map_vote(["foundry dm", "spire duel"])}


def start(screen, rules=ENDLESS, **options):
    match = Stepper(LEVEL, rules, **options)
    me, other = match.join("Ada"), match.join(ODD_NAME)
    gui, session = screen.gui, me.session

    def show():
        gui.hud.on_frame(me.match, me.events, Camera(me.match.body.eye(), me.intent.yaw))
        me.events.clear()
        link = LinkStatus(session.preparing_percent, float(me.match.is_interrupted))
        gui.hud.draw(me.match, screen.settings, False, link=link)
        send_choice(session, gui.chat.draw(session.chat, session.heard_s))

    screen.open(show)
    return match, me, other


def catch_up(screen, match):
    match.step(16)
    screen.frames()


def shoot(match, shooter, target):
    match.put(shooter, (-100, 0, 24))
    match.put(target, (100, 0, 24))
    shooter.look_at(target.body.position)
    target.vitals.health, shooter.intent.fire = 1, True
    match.until(lambda: not target.vitals.alive())
    shooter.intent.fire = False
    match.step(16)


def test_the_hud_shows_health_armour_and_ammunition_as_the_server_has_them(screen):
    match, me, _ = start(screen)
    me.vitals.health, me.vitals.armor, me.inventory.ammo[me.inventory.weapon] = 63, 47, 29
    catch_up(screen, match)
    assert {"63", "47", "29"} <= set(screen.words)


def test_the_first_spawn_shows_the_players_own_keys_for_a_while(screen):
    screen.settings.keys[Action.JUMP] = ["j"]
    start(screen)
    assert {"W A S D", "Arrows", "J"} <= set(screen.words)
    screen.frames(1, seconds=11)
    assert "J" not in screen.words


def test_a_kill_is_marked_announced_and_listed_with_the_name_as_text(screen):
    match, me, other = start(screen)
    shoot(match, me, other)
    screen.frames()
    assert {f"FRAGGED {ODD_NAME.upper()}", "1st place with 1", "7"} <= set(screen.words)
    assert screen.words["Ada"][0] > 900  # In the feed.
    screen.frames(1, seconds=6)
    assert screen.words["Ada"][0] < 900


def test_the_dead_are_told_their_killer(screen):
    match, me, other = start(screen)
    other.vitals.health, other.vitals.armor = 63, 47
    shoot(match, other, me)
    screen.frames()
    assert screen.shows(f"Fragged by {ODD_NAME}")
    assert screen.shows("They had 63 health and 47 armour left")


@pytest.mark.parametrize(
    ("yaw", "source", "on_screen"),
    [(0, (1, 0), (0, -1)), (0, (0, 1), (-1, 0)), (90, (1, 0), (1, 0)), (180, (1, 0), (0, 1))],
)
def test_damage_is_shown_on_the_side_it_came_from(yaw, source, on_screen):
    angle = screen_bearing(Vec3(*map(float, source), 0.0), math.radians(yaw))
    assert (math.cos(angle), math.sin(angle)) == pytest.approx(on_screen)


def test_a_taken_flag_names_its_carrier(screen):
    match, _, other = start(screen, Rules(mode="ctf", warmup_s=0))
    match.put(other, (0, 400 if match.world.team_of(other.actor) is Team.BLUE else -400, 24))
    catch_up(screen, match)
    assert screen.shows("flag taken")
    assert f"by {ODD_NAME}" in screen.words


def test_a_hint_stays_for_eight_seconds(screen):
    _, me, _ = start(screen)
    me.events.append(HintShown(me.actor, "Mind the gap"))
    screen.frames(1, seconds=7.9)
    assert "Mind the gap" in screen.words
    screen.frames(1, seconds=0.2)
    assert "Mind the gap" not in screen.words


def test_a_silent_server_is_pointed_out(screen):
    match, _, _ = start(screen)
    assert not screen.shows("interrupted")
    match.frozen = True
    match.run(1.2)
    screen.frames()
    assert screen.shows("interrupted")


@pytest.mark.parametrize("ui_scale", [0.5, 1, 2])
def test_a_crowded_scoreboard_stays_in_the_window_and_keeps_the_players_own_line(screen, ui_scale):
    _, me, _ = start(screen)
    for actor in range(3, 129):
        me.match.world.publish(actor, PlayerInfo(f"p{actor}"))
        me.match.world.publish(actor, Score(actor, accuracy_percent=37, ping_ms=1000 + actor))
    screen.settings.video.ui_scale = ui_scale
    screen.open(lambda: screen.gui.hud.draw(me.match, screen.settings, True))
    assert {"37%", "1128"} <= set(screen.words)
    assert screen.words["Ada"][1] > screen.words["p128"][1]
    assert all(0 < x < 1280 and 0 < y < 720 for x, y in screen.words.values())


def test_chat_loses_no_quick_letters_and_leaves_out_the_key_that_opened_it(screen):
    match, _, other = start(screen)
    assert not screen.send(pygame.KEYDOWN, key=ord("н"), scancode=pygame.KSCAN_Y, mod=0)
    screen.gui.chat.open(False)
    screen.send(pygame.TEXTINPUT, text="н")
    assert screen.key_events("g", key=ord("п"))
    screen.send(pygame.TEXTINPUT, text="привет %s ##")
    screen.key_events("return")
    screen.frames(10)
    catch_up(screen, match)
    assert other.session.chat[-1].text == "привет %s ##"
    assert "привет %s ##" in screen.words
    assert not screen.gui.is_typing
    assert not screen.press("w")


def test_chat_shows_a_composition_at_the_caret_and_leaves_its_keys_to_the_input_method(screen):
    match, _, other = start(screen)
    assert screen.gui.caret is None
    screen.gui.chat.open(False)
    assert screen.gui.caret
    screen.frames()
    screen.type("hi ")
    screen.send(pygame.TEXTEDITING, text="にほん", start=3, length=0)
    assert screen.press("escape", "backspace", "return")
    x, y, _, height = screen.gui.caret
    assert screen.words["にほん"] == (pytest.approx(x + 30, abs=15), y + height / 2)
    assert x > 60
    assert y > 500
    screen.type("日本")
    assert not screen.shows("にほん")
    screen.press("return")
    catch_up(screen, match)
    assert other.session.chat[-1].text == "hi 日本"
    assert screen.gui.caret is None


def test_chat_keeps_up_with_many_keys_in_one_slow_frame(screen):
    match, _, other = start(screen)
    screen.gui.chat.open(False)
    screen.frames()
    for letter in "Good Game all":
        screen.key_events(letter.lower().strip() or "space", pygame.KMOD_SHIFT * letter.isupper())
        screen.send(pygame.TEXTINPUT, text=letter)
    screen.key_events("return")
    screen.frames(2)
    assert not screen.gui.is_typing
    match.step(16)
    assert other.session.chat[-1].text == "Good Game all"


def test_the_hud_shows_how_far_the_bots_have_learnt_the_map(screen):
    match, _, _ = start(screen)
    for percent, shown in ((40, True), (100, False)):
        match.host.broadcast_nav_progress(percent)
        catch_up(screen, match)
        assert (screen.shows("learning the map"), "40%" in screen.words) == (shown, shown)


def test_the_hud_says_that_the_match_waits_for_its_bots(screen):
    match, _, _ = start(screen, Rules(warmup_s=600))
    match.host.slot_config.bots = 1
    match.host.instance.controller.flow.bots_are_ready = False
    match.host.broadcast_nav_progress(40)
    match.run(1)
    catch_up(screen, match)
    assert screen.shows("Waiting for the bots")


def test_a_long_line_is_cut_and_escape_sends_nothing(screen):
    match, _, other = start(screen)
    for ending in ("return", "escape"):
        screen.gui.chat.open(False)
        screen.type("é" * 2000)
        assert screen.press(ending)
    match.step(16)
    assert [line.text for line in other.session.chat if line.actor] == ["é" * CHAT_LENGTH_MAX]


def test_team_chat_stays_in_the_team(screen):
    match, me, other = start(screen, Rules(mode="tdm"))
    screen.gui.chat.open(True)
    screen.type("left")
    screen.press("return")
    match.step(16)
    assert [any(line.text == "left" for line in each.session.chat) for each in (me, other)] == [True, False]


def test_a_muted_player_is_not_shown(screen):
    match, me, other = start(screen)
    other.session.say("spam")
    catch_up(screen, match)
    assert "spam" in screen.words
    hud = screen.show
    screen.open(lambda: screen.gui.pause.draw(me.match, None, False))
    screen.click("Mute their chat")
    screen.open(hud)
    assert "spam" not in screen.words


def test_the_pause_menu_lets_a_player_watch_and_come_back(screen):
    match, me, _ = start(screen)
    screen.open(lambda: screen.gui.pause.draw(me.match, None, False))
    for label, team in (("SPECTATE", Team.SPECTATOR), ("PLAY", Team.NONE)):
        screen.click(label)
        send_choice(me.session, screen.choices[-1])
        catch_up(screen, match)
        assert match.world.team_of(me.actor) is team
    assert screen.choices == [Team.SPECTATOR, Team.NONE]


def test_a_vote_on_the_results_reaches_the_server_and_is_not_any_key(screen):
    match, me, other = start(screen, Rules(score_limit=1, warmup_s=0), answers=MAP_VOTE)
    shoot(match, me, other)
    assert match.world.match.stage is MatchStage.OVER
    screen.open(lambda: send_choice(me.session, screen.gui.result.draw(me.match, True, Profile(1), True)))
    assert "VICTORY" in screen.words
    for vote, tallies in (
        (lambda: screen.press("2"), (0, 1)),
        (lambda: screen.click("FOUNDRY"), (1, 0)),
        (lambda: screen.press("pad_dpad_right"), (0, 1)),
    ):
        assert vote()
        match.step(16)
        assert match.host.poll.tallies == tallies
    assert not screen.press("3")
    assert not screen.click((20, 20))


def test_joining_changing_side_and_leaving_each_get_a_line(screen):
    match, _, _ = start(screen, Rules("tdm", warmup_s=600))
    third = match.join("Cy")
    third.session.send(ChooseTeam(Team.SPECTATOR))
    match.step(16)
    third.session.close()
    catch_up(screen, match)
    assert {"Cy joined red", "Cy is watching", "Cy left"} <= set(screen.words)


def test_a_flags_marker_is_held_at_the_edge_that_lies_towards_it(screen):
    match, me, _ = start(screen, Rules(mode="ctf", warmup_s=0))
    match.put(me, (0, 0, 24), yaw=0)  # Red's own flag is to the left, and blue's to the right.
    screen.frames()
    assert (screen.words["DEFEND"][0], screen.words["TAKE"][0]) == pytest.approx((56, 1224))
    match.put(me, (0, 0, 24), yaw=90)
    screen.frames()
    assert screen.words["DEFEND"][0] == pytest.approx(640, abs=2)


def test_a_team_mate_has_a_tag_and_shares_pings_and_an_enemy_does_neither(screen):
    match, me, enemy = start(screen, Rules(mode="tdm", warmup_s=0))
    mate = match.join("Cy")
    for client, place in ((me, (0, 0, 24)), (mate, (300, 50, 24)), (enemy, (300, -50, 24))):
        match.put(client, place)
    enemy.session.signal(Signal.ATTACK)
    mate.session.signal(Signal.DEFEND)
    catch_up(screen, match)
    assert {"Cy", "DEFEND", "Cy: Defend"} <= set(screen.words)
    assert not {ODD_NAME, "ATTACK"} & set(screen.words)
    assert set(me.match.statuses) == {mate.actor}


def test_following_a_player_shows_their_health_armour_and_ammunition(screen):
    match, me, other = start(screen)
    me.session.send(ChooseTeam(Team.SPECTATOR))
    match.step(16)
    me.session.follow(other.actor)
    other.vitals.health, other.vitals.armor, other.inventory.ammo[other.inventory.weapon] = 63, 47, 29
    catch_up(screen, match)
    assert {"63", "47", "29"} <= set(screen.words)


@pytest.mark.parametrize(
    ("link", "warning"),
    [
        (LinkStatus(loss=0.08), "Packet loss 8%"),
        (LinkStatus(ping_ms=232), "High ping 230 ms"),
        (LinkStatus(silent_s=4.5), "Connection lost: no answer for 4 s"),
    ],
)
def test_trouble_on_the_link_is_named(screen, link, warning):
    _, me, _ = start(screen)
    assert warning not in screen.words
    screen.open(lambda: screen.gui.hud.draw(me.match, screen.settings, False, link=link))
    assert warning in screen.words


def test_the_lead_and_the_last_frags_are_called(screen):
    match, me, other = start(screen, Rules(score_limit=4, warmup_s=0))
    announcer, calls = Announcer(me.match), []
    for scorer, points in ((me, 0), (me, 1), (other, 2)):
        match.host.instance.controller.mode.score(scorer.actor, points)
        match.step(20)
        calls.append([call.text for call in announcer.calls()])
    assert calls == [[], ["You take the lead", "3 frags left"], ["You have lost the lead", "2 frags left"]]
