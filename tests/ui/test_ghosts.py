import pytest

from harness.maps import box
from harness.watcher import Watcher
from overtick.net.link import Conditions
from overtick_client.ui.lab.ghosts import REWOUND, REWOUND_AND_HIT, SERVER

SLOW = Conditions(delay_s=0.075)


def box_centres(scene, colour):
    """Each box has four upright edges."""
    posts = [line.start for line in scene.lines if line.colour == colour and line.end.z - line.start.z > 30]
    return [posts[at].lerp(posts[at + 2], 0.5) for at in range(0, len(posts), 4)]


def test_the_servers_ghost_trails_a_runner_by_the_round_trip():
    watcher = Watcher(conditions=SLOW)
    watcher.me.intent.forward = 1.0
    assert not watcher.run(0.5).lines

    watcher.ghosts.server_ghost = True
    scene = watcher.run(0.2)
    [ghost] = box_centres(scene, SERVER)
    assert 320 * 0.15 <= scene.camera.eye.x - ghost.x < 320 * 0.3


def test_a_shots_ghosts_show_where_the_target_was_seen_and_where_it_had_got_to():
    watcher = Watcher(conditions=SLOW)
    watcher.ghosts.rewind_ghosts = True
    runner = watcher.add((300, -200, 24.1), 90.0)
    runner.intent.forward = 1.0
    watcher.run(0.6)
    seen = watcher.me.match.remote_poses[runner.actor].position
    watcher.me.look_at(seen)
    watcher.shoot(watcher.me)
    scene = watcher.run(0.5)

    [rewound], [ahead] = box_centres(scene, REWOUND_AND_HIT), box_centres(scene, SERVER)
    assert rewound.y == pytest.approx(seen.y, abs=0.01)
    assert ahead.y > seen.y + 320 * 0.15


def test_a_shot_leaves_no_ghost_of_someone_behind_a_wall():
    watcher = Watcher(box((100, 40, 0), (120, 300, 200)))
    watcher.ghosts.rewind_ghosts = True
    watcher.add((300, 250, 24.1))
    watcher.add((300, -100, 24.1))
    watcher.shoot(watcher.me)
    scene = watcher.run(0.3)

    ghosts = [ghost for colour in (REWOUND, SERVER) for ghost in box_centres(scene, colour)]
    assert [round(ghost.y) for ghost in ghosts] == [-100, -100]
