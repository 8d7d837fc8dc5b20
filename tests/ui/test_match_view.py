"""The view, the HUD and the sound work from any MatchView, with no session and no server."""

from types import SimpleNamespace

from harness.watcher import hall
from overtick.geom.vec import Vec3
from overtick.sim.components import Body, Inventory, Vitals
from overtick.sim.events import Died, Jumped
from overtick.sim.kinds import Cause
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.replicated import PlayerInfo
from overtick.sim.rules import Rules
from overtick.sim.world import World
from overtick_client.audio.director import Director
from overtick_client.match_view import MatchView
from overtick_client.view.options import ViewOptions
from overtick_client.view.view import View


def test_a_stand_in_with_nothing_but_the_interface_is_drawn_and_heard(screen):
    world, place = World(hall(), Rules(), traits_of(Rules().mode)), Vec3(100.0, 200.0, 24.0)
    world.publish(1, PlayerInfo("Ada"))
    world.publish(2, PlayerInfo("Bob"))
    match = SimpleNamespace(world=world, actor=1, remote_poses={}, following=0, statuses={}, alpha=0.5)
    match.body, match.vitals, match.inventory = Body(1, place), Vitals(), Inventory()
    match.vitals.health, match.position, match.projectiles = 63, lambda: place, list
    assert set(vars(match)) == {name for name in vars(MatchView) if not name.startswith("_")}
    events = [Jumped(1), Died(2, 1, Cause.FALL, place)]

    scene = View(match).frame(events, 90.0, 0.0, 0.01, ViewOptions())
    assert (scene.camera.eye.x, scene.camera.eye.y, scene.camera.yaw) == (100, 200, 90)
    screen.gui.hud.on_frame(match, events, scene.camera)
    screen.open(lambda: screen.gui.hud.draw(match, screen.settings, False))
    assert {"63", "FRAGGED BOB"} <= set(screen.words)
    assert [each.cue for each in Director(match).requests(events, place, 0.01)][:3] == [
        "jump",
        "death",
        "kill",
    ]
