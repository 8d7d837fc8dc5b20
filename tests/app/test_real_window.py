import ctypes
import math
import os
import shutil
import subprocess
import sys

import psutil
import pygame
import pytest
from PIL import Image

from harness.desk import CHEAP, Desk
from harness.maps import map_text, room, spawn
from overtick_client.platform.desktop.gamepads import Gamepads
from overtick_client.platform.desktop.input import translate
from overtick_client.platform.events import pressed_control

pytestmark = [pytest.mark.window, pytest.mark.sockets]
needs_no_display = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


@pytest.fixture
def small_map(tmp_path):
    path = tmp_path / "small room.map"
    path.write_text(map_text(room((-256, -256, 0), (256, 256, 128)), spawn(-200, 0), spawn(-200, 100)))
    return path


def overtick(*arguments, display="", program=("-m", "overtick_client"), folder=None, **environment):
    variables = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    variables = {name: value for name, value in variables.items() if name != "XDG_RUNTIME_DIR"} | environment
    if display:
        variables["DISPLAY"] = display
    command = [sys.executable, *program, *map(str, arguments)]
    return subprocess.run(
        command, env=variables, cwd=folder, capture_output=True, text=True, timeout=90, check=False
    )


def test_real_keys_and_mouse_play_pause_resize_and_quit(xvfb, tmp_path, small_map):
    picture = tmp_path / "last.png"
    vsync = ("--set", "loop.limit_fps_to_monitor=true")
    with Desk(xvfb, tmp_path, *CHEAP, *vsync, "--map", small_map, "--screenshot", picture) as desk:
        desk.phase("play")
        desk.do("mousemove", 640, 360)
        start = desk.wait_frames(10)

        desk.do("keydown", "w")
        desk.until(lambda frame: math.dist(frame["eye"], start["eye"]) > 100)
        desk.do("keyup", "w")
        desk.do("mousemove_relative", "--", -100, -40)
        turned = desk.until(lambda frame: frame["yaw"] != start["yaw"])
        assert (turned["yaw"] - start["yaw"]) % 360 == pytest.approx(100 * 0.055)
        assert turned["pitch"] - start["pitch"] == pytest.approx(40 * 0.055)

        desk.keys("Escape")
        desk.until(lambda frame: frame["phase"] == "pause" and not frame["ticks"])
        desk.do("mousemove_relative", 50, 50)
        desk.do("getwindowfocus", "-f", "windowsize", 840, 360)
        desk.keys("Escape")
        resumed = desk.until(lambda frame: frame["phase"] == "play" and frame["ticks"])
        assert (resumed["yaw"], resumed["pitch"]) == (turned["yaw"], turned["pitch"])

        desk.process.terminate()
        assert desk.finish() == (0, "")

    with Image.open(picture) as image:
        assert image.size == (840, 360)
        assert len(image.crop((700, 100, 840, 200)).getcolors(1 << 24)) > 20


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
def test_a_key_is_shown_as_the_layout_prints_it(xvfb):
    script = (
        "import pygame; from overtick_client.platform.controls import label; pygame.display.init();"
        "from overtick_client.platform.desktop.input import key_character;"
        "print(*(label(key_character, each) for each in ['w', 'a', '1', 'space', 'mouse_left']))"
    )
    try:
        subprocess.run(["setxkbmap", "-display", xvfb, "fr"], check=True)
        shown = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"DISPLAY": xvfb})
    finally:
        subprocess.run(["setxkbmap", "-display", xvfb, "us"], check=True)

    assert shown.endswith(b"Z Q 1 Space Mouse Left\n")


TYPING = """
import subprocess, pygame
from overtick_client.platform.desktop import sdl
from overtick_client.platform.desktop.window import SdlWindow
window = SdlWindow((320, 200))
while not any(event.type == pygame.WINDOWFOCUSGAINED for event in window.poll_events()):
    pass
for caret in (None, (10, 10, 1, 20), None):
    window.poll_events()
    window.set_text_input(caret)
    subprocess.run(["xdotool", "key", "shift+h", "i", "Return"], check=True)
    events = []
    while not any(event.type == pygame.KEYUP and event.key == pygame.K_RETURN for event in events):
        events += window.poll_events()
    text = "".join(event.text for event in events if event.type == pygame.TEXTINPUT)
    print(text, sdl._sdl.SDL_IsTextInputActive(), end=" ")
"""


def test_each_letter_is_typed_once_whether_text_input_is_on_or_off(xvfb):
    variables = os.environ | {"DISPLAY": xvfb}
    typed = subprocess.check_output([sys.executable, "-c", TYPING], env=variables, text=True, timeout=90)
    assert typed.endswith("Hi 0 Hi 1 Hi 0 ")


def test_with_no_audio_device_and_a_home_that_cannot_be_written_play_goes_on(
    xvfb, tmp_path, small_map, monkeypatch
):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    monkeypatch.setenv("OVERTICK_HOME", str(small_map / "home"))
    with Desk(xvfb, tmp_path, *CHEAP, "--map", small_map) as desk:
        desk.until(lambda frame: frame["phase"] == "play" and frame["ticks"])
        desk.process.terminate()
        status, log = desk.finish()

    assert (status, "without sound" in log, "Traceback" in log) == (0, True, False)


def test_the_local_server_exits_when_the_client_is_killed(xvfb, tmp_path, small_map):
    with Desk(xvfb, tmp_path, *CHEAP, "--map", small_map) as desk:
        desk.phase("play")
        children = psutil.Process(desk.process.pid).children()
        [server] = [each for each in children if "--local" in each.cmdline()]

    for _ in range(300):
        if psutil.wait_procs([server], 0.1)[0] or server.status() == psutil.STATUS_ZOMBIE:
            return
    server.kill()
    pytest.fail("the server outlived its client")


def test_a_broken_map_is_one_message_and_a_failure(xvfb, small_map):
    small_map.write_text(small_map.read_text()[:200])

    done = overtick("--map", small_map, "--mode", "dm", display=xvfb)

    [message] = done.stderr.splitlines()
    assert (done.returncode, "small room" in message, "line" in message) == (1, True, True)


def test_without_opengl_3_3_the_message_says_so(xvfb):
    done = overtick("--window", "640x360", display=xvfb, MESA_GL_VERSION_OVERRIDE="2.1")

    [message] = done.stderr.splitlines()
    assert (done.returncode, "OpenGL 3.3" in message) == (1, True)


def test_the_game_can_be_imported_without_pygame():
    script = "import sys; sys.modules['pygame'] = None; import overtick_client.app.game"

    assert overtick(program=("-c", script)).returncode == 0


@needs_no_display
def test_without_a_display_the_menu_says_so():
    done = overtick("--window", "640x360")

    [message] = done.stderr.splitlines()
    assert (done.returncode, "no display" in message) == (1, True)


@needs_no_display
def test_without_a_display_or_flags_a_bot_match_leaves_scores_and_a_picture(small_map, tmp_path):
    briefly = (
        "import sys; from overtick_client import cli; from overtick_client.app import demo;"
        f"demo.MATCH, demo.MATCH_S = demo.LocalMatch({str(small_map)!r}, bots=2), 1; sys.exit(cli.main())"
    )

    done = overtick(program=("-c", briefly), folder=tmp_path)

    assert (done.returncode, "no display" in done.stderr, done.stdout.count("%")) == (0, True, 2)
    with Image.open(tmp_path / "overtick.png") as image:
        assert len(image.getcolors(1 << 24)) > 1000


def test_a_pad_that_is_plugged_in_is_opened_and_its_buttons_arrive(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    pygame.display.init()
    pads, sdl = Gamepads(), ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    for event in pygame.event.get():
        pads.handle(event)

    sdl.SDL_JoystickSetVirtualButton(ctypes.c_void_p(sdl.SDL_JoystickOpen(index)), 0, 1)
    pressed = [pressed_control(translate(event)) for event in pygame.event.get()]
    pads.release()
    pygame.display.quit()

    assert "pad_a" in pressed
