"""What a plug-in can do, and what happens when it raises or is slow."""

import re
from pathlib import Path

import pytest

from harness.hosting import Hosted, play_out
from harness.plugins import live, shown, with_plugin
from harness.scenes import FLOOR, arm, shoot
from overtick.errors import UserError
from overtick.net.identity import Identity
from overtick.net.link import Conditions
from overtick.net.reasons import Reason
from overtick.protocol import messages
from overtick.sim.events import Announced, Fired
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.weapons import LANCE
from overtick_server import plugins
from overtick_server.io.metrics import Metrics

GUIDE = (Path(__file__).parents[2] / "docs/plugins.md").read_text(encoding="utf-8")
HOOKS = [name for name in vars(plugins.Plugin) if name.startswith("on_")]


def rail(server, shooter, victim):
    server.put(shooter, (-100, 0, FLOOR))
    server.put(victim, (100, 0, FLOOR))
    arm(shooter, LANCE)
    shooter.look_at(victim.body.position)
    shoot(shooter, wait_s=1.6)


def go_through_every_hook(server):
    ann, bob = live(server, "Ann", "Bob")
    server.say(ann, "hello")
    server.put(ann, (0, 150, FLOOR))
    bob.vitals.health = 1
    rail(server, ann, bob)
    bob.session.send(messages.ChooseTeam(Team.SPECTATOR))
    server.join("Cy", identity=server.admin).session.close()
    server.run(1)
    server.host.instance.controller.mode.finish(server.host.instance.controller.mode.leader())
    server.run(0.2)
    return ann, bob


@pytest.fixture
def armoury(monkeypatch):
    from harness import hosting, maps

    write = hosting.write_map
    monkeypatch.setattr(
        hosting, "write_map", lambda name: write(name, maps.entity("item_armor", origin=(0, 150, 16)))
    )


@pytest.mark.usefixtures("armoury")
def test_every_hook_is_called():
    hooks = "".join(f"    def {hook}(self, *_): self.heard.add('{hook}')\n" for hook in HOOKS)
    server, plugin = with_plugin(f"class Trial(Plugin):\n    heard = set()\n{hooks}")
    go_through_every_hook(server)
    assert plugin.heard == set(HOOKS)


@pytest.mark.usefixtures("armoury")
@pytest.mark.parametrize("hook", [hook for hook in HOOKS if hook != "on_connect"])
def test_a_plug_in_that_raises_is_named_and_switched_off_and_drops_nobody(hook, caplog):
    server, _ = with_plugin(f"class Trial(Plugin):\n    def {hook}(self, *_): 1 / 0")
    clients = go_through_every_hook(server)
    assert [client.status for client in clients] == ["playing"] * 2
    assert caplog.text.count(f"plug-in trial raised in {hook}, and is switched off") == 1
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    "body",
    [
        "self.after(0, lambda: 1 / 0)",
        "self.in_background(lambda: 1 / 0, print)",
        "self.in_background(int, lambda _: exit())",
        "self.drive(self.match.players[-1], lambda: Controls(yaw=float('nan')))",
        "self.match.zone('z', Vec3(float('nan'), 0.0, 0.0), 5)",
        "raise Refusal('too late')",
    ],
)
def test_so_is_one_whose_callback_raises_or_gives_nonsense(body, caplog):
    server, _ = with_plugin(
        f"class Trial(Plugin):\n    def on_join(self, _): {body}", 'map = "one"\nbots = 1'
    )
    ann = server.join()
    server.run(0.5)
    assert (ann.status, caplog.text.count("plug-in trial raised")) == ("playing", 1)
    assert 'overtick_plugin_on{plugin="trial"} 0' in Metrics(server.server, []).text().decode()


def test_a_check_at_connecting_refuses_when_it_raises_and_goes_on_checking():
    server, _ = with_plugin("""
        class Trial(Plugin):
            def on_connect(self, visitor):
                if visitor.name != "Ann":
                    raise Refusal("Members only.") if visitor.name == "Bob" else KeyError()
    """)
    assert "met an error" in server.refusal(name="Cy").text
    assert server.refusal(name="Bob").text == "Members only."
    assert (server.refusal(name="Ann"), server.refusal(name="Cy", identity=server.admin)) == (None, None)


def test_our_own_plug_ins_refuse_when_they_raise_and_stay_on(monkeypatch):
    server = Hosted()
    ann, bob = live(server, "Ann", "Bob")
    with monkeypatch.context() as patch:
        patch.setattr("overtick_server.admin.chat_limiter.ChatLimiter.check_unmuted", lambda *_: 1 / 0)
        assert "met an error" in server.say(ann, "hello")[0]
    server.command("mute Ann")
    assert ("muted" in server.say(ann, "hello")[0], list(bob.session.chat)) == (True, [])


def test_a_mode_that_raises_ends_its_match_and_leaves_the_rotation():
    source = "class Trial(Mode):\n    def on_match_start(self): 1 / 0"
    server, _ = with_plugin(source, 'rotation = ["one:trial", "two:trial", "three:dm"]\nscore_limit = 1')
    clients = [server.join(name) for name in ("Ann", "Bob")]
    assert (server.world.rules.mode, server.world.match.stage) == ("trial", MatchStage.OVER)
    server.until(lambda: server.world.rules.mode == "dm")
    assert [play_out(server, clients) for _ in range(2)] == [("three", "dm")] * 2
    assert "has failed" in server.command("mode trial")


def test_a_slow_plug_in_is_named_in_the_log_and_the_metrics(monkeypatch, caplog):
    server, plugin = with_plugin(
        "class Trial(Plugin):\n    spent = 0\n    def on_join(self, _): self.spent += 0.03"
    )
    monkeypatch.setattr("overtick_server.plugins.runner.time.perf_counter", lambda: plugin.spent)
    server.join()
    assert "plug-in trial is slow: on_join took 30.0 ms" in caplog.text
    assert 'overtick_plugin_slow_calls_total{plugin="trial"} 1' in Metrics(server.server, []).text().decode()


def test_hooks_refuse_chat_and_sides_and_change_damage_and_may_kick_in_the_middle_of_a_tick():
    server, _ = with_plugin("""
        class Trial(Plugin):
            def on_chat(self, player, text): raise Refusal("Hush.")
            def on_side_change(self, player, team): raise Refusal("Stay.")
            def on_damage(self, victim, attacker, damage, cause):
                if victim.name == "Ann":
                    attacker.kick("Not her.")
                return damage // 10
    """)
    ann, bob = live(server, "Ann", "Bob")
    bob.session.send(messages.ChooseTeam(Team.SPECTATOR))
    assert server.say(bob, "hi") == ["Stay.", "Hush."]
    bob.vitals.health = 100
    rail(server, ann, bob)
    assert bob.vitals.health == 90
    rail(server, bob, ann)
    assert (bob.session.end_reason.text, ann.status) == ("Not her.", "playing")


def test_commands_have_help_usage_and_permissions_and_settings_are_typed():
    source = """
        class Own(Settings):
            times: int = 2
        class Trial(Plugin):
            settings = Own()
            @command(Role.MODERATOR)
            def echo(self, caller, word, end=""):
                "Says it back."
                return word * self.settings.times + end
    """
    server, _ = with_plugin(source, 'map = "one"\n[plugin.Trial]\nTimes = 3')
    assert [server.command(line) for line in ("echo a", "echo", "help echo")] == [
        "aaa",
        "error: Usage: echo WORD [END]",
        "echo WORD [END]: says it back",
    ]
    assert "Only an admin or a moderator" in server.say(server.join(), "/echo a")[0]
    server.write('plugins = ["trial.py"]\nmap = "one"\n[plugin.trial]\ntiems = 4')
    assert "plugin.trial.tiems: unknown key 'tiems' (did you mean 'times'?)" in server.command("reload")
    assert server.command("echo a") == "aaa"


def test_data_outlasts_the_server_and_a_damaged_file_is_kept(home):
    source = """
        class Trial(Plugin):
            def on_join(self, player):
                self.data.set(player.key, "visits", self.data.get(player.key, "visits", 0) + 1)
    """
    identity = Identity(b"i" * 32)
    for _ in range(2):
        server, plugin = with_plugin(source)
        server.join(identity=identity)
    assert plugin.data.all("visits") == {identity.public.hex(): 2}
    path = home / "data/server/plugins/trial.sqlite"
    path.write_bytes(b"no database" * 99)
    with pytest.raises(UserError, match=r"Cannot use .*trial\.sqlite"):
        with_plugin(source)
    assert path.read_bytes() == b"no database" * 99


def test_speed_freezing_and_weapon_values_are_predicted():
    source = 'class Trial(Mode):\n    players_min = 1\n    weapons = {"stinger": WeaponValues(reload_ms=250)}'
    server, mode = with_plugin(source, 'map = "one"\nmode = "trial"')
    (ann,) = live(server, "Ann", conditions=Conditions(delay_s=0.05))
    for speed, shots in ((0.25, 4), (0, 0)):
        server.put(ann, (-170, 0, FLOOR))
        mode.match.players[0].speed, ann.intent.forward, ann.intent.fire = speed, 1, True
        server.run(0.6)
        corrections, server.events = ann.match.prediction.corrections, []
        server.run(1)
        assert ann.match.body.velocity.length() == pytest.approx(320 * speed, abs=2)
        assert (len(server.saw(Fired)), ann.match.prediction.corrections) == (shots, corrections)


def test_a_piece_reaches_only_its_audience_and_goes_with_its_player():
    server, plugin = with_plugin("class Trial(Plugin): pass")
    ann, bob = live(server, "Ann", "Bob")
    match, (first, second) = plugin.match, plugin.match.players
    match.counter("c", "Yours", 7, to=first)
    match.marker("m", second, "Him")
    match.message("Psst", to=second)
    server.run(0.2)
    assert (shown(ann), shown(bob)) == (
        {("COUNTER", "Yours", "7"), ("MARKER", "Him", "")},
        {("MARKER", "Him", "")},
    )
    assert [any(each.text == "Psst" for each in client.saw(Announced)) for client in (ann, bob)] == [
        False,
        True,
    ]
    bob.session.close()
    server.run(0.6)
    assert (shown(ann), second.name, second.team) == ({("COUNTER", "Yours", "7")}, "Bob", Team.SPECTATOR)


def test_a_plug_in_drives_a_bot():
    server, plugin = with_plugin("class Trial(Plugin): pass", 'map = "one"\nbots = 1')
    live(server, "Ann")
    bot = plugin.match.players[-1]
    bot.teleport(plugins.Vec3(-150.0, 0.0, FLOOR))
    plugin.drive(bot, lambda: plugins.Controls(forward=1, yaw=0))
    server.run(1.5)
    assert bot.position.xyz() == pytest.approx((184, 0, FLOOR), abs=0.1)


def test_a_client_without_the_extension_is_told_to_update_only_where_it_cannot_play(monkeypatch):
    server, _ = with_plugin("class Trial(Mode): pass")
    with monkeypatch.context() as patch:
        patch.setattr(messages, "EXTENSIONS", [])
        old = server.join("Old")
        server.command("mode trial")
        ends = [old.session.end_reason, server.refusal()]
    assert [(end.reason, "Update Overtick" in end.text) for end in ends] == [(Reason.VERSION, True)] * 2


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("def (", "does not load: SyntaxError"),
        ("\n\n1 / 0", r"ZeroDivisionError.*trial.py, line 4"),
        ("", "one subclass of Plugin or Mode, and has 0"),
        ("class Trial(Mode): score_limit = -1", "score_limit"),
        (
            "class Trial(Plugin):\n    @command()\n    def kick(self, caller): pass",
            "has the command kick already",
        ),
    ],
)
def test_a_plug_in_that_cannot_be_used_stops_the_start_with_the_cause(source, complaint):
    with pytest.raises(UserError, match=complaint):
        with_plugin(source)


def test_the_guide_names_all_that_is_offered():
    classes = (plugins.Plugin, plugins.Mode, plugins.Player, plugins.Match, plugins.Storage, plugins.Caller)
    names = [*plugins.__all__, *(name for kind in classes for name in vars(kind) if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"`[\w.@]*\b{name}\b", GUIDE)] == []


def test_the_guides_mode_is_found_by_its_entry_point_and_played(tmp_path, monkeypatch):
    (tmp_path / "bounty.py").write_text(re.search(r"```python\n(.*?)```", GUIDE, re.S)[1])
    (info := tmp_path / "bounty-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bounty\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[overtick.plugins]\nbounty = bounty\n")
    monkeypatch.syspath_prepend(tmp_path)
    server = Hosted('plugins = ["bounty"]\nmap = "one"\nmode = "bounty"')
    ann, bob = live(server, "Ann", "Bob")
    for shooter, victim in ((ann, bob), (bob, ann)):
        server.until(lambda: ann.vitals.alive() and bob.vitals.alive())
        victim.vitals.health = 1
        rail(server, shooter, victim)
    assert [server.world.scores[each.actor].points for each in (ann, bob)] == [1, 3]
    assert ("COUNTER", "Wanted", "Bob") in shown(ann)
