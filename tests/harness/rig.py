"""A second platform, for tests: the real Game on a stepped clock, with a host in memory and no window."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pygame

from harness.maps import level_of, room, spawn
from harness.stepper import ENDLESS, Stepper
from overtick.files.map_store import DiskMapStore
from overtick.net.link import Conditions, SimulatedLink
from overtick.net.reachability import Reachability
from overtick.sim.units import DT
from overtick_client.app.game import AppResult, Game
from overtick_client.app.options import Options, Subsystems
from overtick_client.connect.targets import Join
from overtick_client.platform.desktop.input import translate
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.platform.events import FocusEvent
from overtick_client.ui.gui import Gui

HALL = level_of(room((-512, -2048, 0), (4096, 2048, 512)), spawn(0, 0), spawn(0, 1024))
SERVER = Join("arena.example")


class SteppedClock:
    """The host ticks whenever this passes one of its deadlines."""

    def __init__(self, match):
        self._match, self._now_s = match, match.now_s

    def now_s(self):
        return self._now_s

    def sleep_until(self, deadline_s):
        self._now_s = max(self._now_s, deadline_s)
        while self._match.now_s + DT <= self._now_s:
            self._match.step()


class MemorySocket:
    """A socket in memory. It joins the stepper's list of clients, so the stepper serves its two links."""

    frozen = True

    def __init__(self, match, clock):
        self._clock, self.conditions = clock, Conditions()
        self.up, self.down = SimulatedLink(self.conditions), SimulatedLink(self.conditions)
        self.address = ("127.0.0.1", 40000 + len(match.clients))
        match.clients.append(self)

    def send(self, datagram):
        self.up.send((datagram, self.address), self._clock.now_s())

    def receive(self):
        return self.down.due(self._clock.now_s())

    def close(self):
        pass


class FakeWindow:
    def __init__(self, size):
        self.size_points = self.size_pixels = size
        self.has_display = self.focused = self.grants_vsync = True
        self.minimised = self.mouse_captured = self.vsync = self.vsync_is_real = self.full_screen = False
        self.refresh_hz, self.flips = 60, 0

    def poll_events(self):
        return []

    def read_event(self, native_event):
        """Tests send pygame's events, so that they cover the desktop's translation too."""
        if isinstance(event := translate(native_event), FocusEvent):
            self.focused = event.focused
        return event

    def set_vsync(self, on):
        self.vsync, self.vsync_is_real = on, on and self.grants_vsync

    def set_layout(self, full_screen, display, size):
        self.full_screen, self.display, self.size = full_screen, display, size

    def set_mouse_captured(self, on):
        self.mouse_captured = on

    def set_text_input(self, caret):
        self.caret = caret

    def flip(self):
        self.flips += 1

    def release(self):
        pass


class Recorder:
    """Takes any call, and keeps the arguments of the last one of each name."""

    def __init__(self, *arguments):
        self.last = {}

    def __getattr__(self, name):
        return lambda *arguments, **keywords: self.last.__setitem__(name, arguments)


class NoScreens(Recorder):
    """Replaces the Gui in tests of thousands of frames, which the screens would slow down."""

    is_typing, caret = False, None

    def __init__(self, platform):
        super().__init__()
        self.hud = self.chat = self.connecting = self.main = self.lab = Recorder()
        self.lab.ghosts, self.lab.experiment = Recorder(), None

    def take_sounds(self):
        return []


def memory_platform(match, clock, servers):
    """A platform whose clock, window and network are in memory. Every server that it reaches is `match`.

    Each local server that the game starts is appended to `servers`.
    """

    def local_server(arguments, password):
        servers.append(Recorder())
        vars(servers[-1]).update(arguments=arguments, addresses=[("127.0.0.1", 1)], failure="")
        servers[-1].reachability = Reachability("0123", 28128)
        return servers[-1]

    return replace(
        DESKTOP,
        clock=clock,
        open_window=FakeWindow,
        start_server=local_server,
        host_server=local_server,
        local_address=lambda: "192.0.2.7",
        look_up=lambda address: SimpleNamespace(addresses=[address], failure="", stop=lambda: None),
        open_socket=lambda addresses: MemorySocket(match, clock),
    )


def fake_subsystems(screens=True):
    gui = partial(Gui, draws=False) if screens else NoScreens
    return Subsystems(renderer=Recorder, gui=gui, sound=Recorder)


class Rig:
    """`result` is that of the last call; `reports` has one entry for each `iterate`."""

    def __init__(
        self, target=SERVER, level=HALL, rules=ENDLESS, screens=True, host=None, platform=None, **options
    ):
        DiskMapStore().keep(level.name, level.source)
        self.match = Stepper(level, rules, **(host or {}))
        self.clock, self.servers, self.reports = SteppedClock(self.match), [], []
        platform = replace(memory_platform(self.match, self.clock, self.servers), **(platform or {}))
        self.game = Game(Options(target, **options), platform, fake_subsystems(screens))
        assert self.game.init()
        self.result = AppResult.CONTINUE

    @property
    def phase(self):
        return self.game.phase.name

    @property
    def live_match(self):
        return self.game.network.match

    @property
    def body(self):
        """The player's body, as the server has it."""
        return self.match.world.bodies[self.live_match.actor]

    @property
    def camera(self):
        """The camera that the renderer was last given."""
        return self.game.renderer.last["draw"][0].camera

    def frame(self, frame_s=1 / 64):
        self.clock.sleep_until(self.game.report.start_s + frame_s)
        self.result = self.game.iterate()
        self.reports.append(self.game.report)
        return self.game.report

    def run(self, seconds, frame_s=1 / 64):
        """Returns the reports of these frames."""
        first, end_s = len(self.reports), self.clock.now_s() + seconds
        while self.clock.now_s() < end_s and self.result is AppResult.CONTINUE:
            self.frame(frame_s)
        return self.reports[first:]

    def until(self, condition, seconds=20, frame_s=1 / 64):
        end_s = self.clock.now_s() + seconds
        while not condition():
            assert self.clock.now_s() < end_s, f"still in {self.phase} after {seconds} s"
            self.frame(frame_s)

    def enter(self, frame_s=1 / 64):
        """Runs until the player stands in the match."""
        self.until(lambda: self.phase == "play" and self.live_match.vitals.alive(), frame_s=frame_s)
        self.run(0.3, frame_s)
        return self

    def send(self, kind, **attributes):
        self.result = self.game.event(pygame.Event(kind, attributes))

    def key(self, name, down, keycode=None, mod=0):
        """`name` is the key's place; `keycode` is what the layout has there."""
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        keycode = keycode or getattr(pygame, f"K_{name}", None) or getattr(pygame, f"K_{name.upper()}")
        self.send(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode, key=keycode, mod=mod)

    def tap(self, *names):
        """Presses each key, and gives the screens time to answer it."""
        for name in names:
            self.key(name, True)
            self.run(0.03)
            if self.result is AppResult.CONTINUE:
                self.key(name, False)
                self.run(0.03)

    def click(self, button=pygame.BUTTON_LEFT, pos=(640, 360)):
        self.send(pygame.MOUSEBUTTONDOWN, button=button, pos=pos)
        self.send(pygame.MOUSEBUTTONUP, button=button, pos=pos)

    def move_mouse(self, right, down=0):
        self.send(pygame.MOUSEMOTION, rel=(right, down), pos=(640, 360))
