"""What the desktop platform does for input methods, dragged windows and machines with many adapters."""

import errno
import socket
import time
from types import SimpleNamespace

import pygame
import pytest

from overtick.net.wire import SILENCE_TIMEOUT_S
from overtick_client.app import driver
from overtick_client.platform.desktop import console, resolver, watchdog
from overtick_client.platform.desktop.input import with_typed_text


@pytest.mark.parametrize(
    ("key", "unicode", "mod", "texts"),
    [
        (pygame.K_g, "G", pygame.KMOD_LSHIFT, ["G"]),
        (ord("п"), "", 0, ["п"]),
        (ord("п"), "", pygame.KMOD_CAPS, ["П"]),
        (pygame.K_v, "v", pygame.KMOD_LCTRL, []),
        (pygame.K_RETURN, "\r", 0, []),
        (pygame.K_LEFT, "", 0, []),
    ],
)
def test_keys_that_come_before_text_input_is_on_still_type(key, unicode, mod, texts):
    press = pygame.Event(pygame.KEYDOWN, key=key, unicode=unicode, mod=mod)
    first, *added = with_typed_text([press])
    assert first is press
    assert [event.text for event in added] == texts


def test_the_input_method_is_on_only_while_chat_is_open(start):
    rig = start().enter()
    assert rig.game.window.caret is None
    rig.game.event(pygame.Event(pygame.KEYDOWN, key=pygame.K_t, scancode=pygame.KSCAN_T, mod=0))
    assert rig.game.window.caret


def test_a_window_that_is_dragged_for_longer_than_the_timeout_keeps_its_connection(start, monkeypatch):
    rig = start(screens=False).enter()
    clock, network = rig.game.clock, rig.game.network
    end_s = clock.now_s() + SILENCE_TIMEOUT_S + 2

    def sleep(seconds):
        """The watchdog's sleeps move the clock while the drag lasts, and the server runs meanwhile."""
        if clock.now_s() < end_s:
            clock.sleep_until(clock.now_s() + seconds)
        else:
            time.sleep(0.01)

    def drag():
        deadline_s = time.monotonic() + 60
        while clock.now_s() < end_s:
            assert time.monotonic() < deadline_s
            time.sleep(0.01)
        return []

    monkeypatch.setattr("overtick_client.connect.network.KEEP_ALIVE_S", 0.9)  # A watchdog of its own.
    monkeypatch.setattr(watchdog, "time", SimpleNamespace(perf_counter=clock.now_s, sleep=sleep))
    monkeypatch.setattr(rig.game.window, "poll_events", drag)
    driver.frame(rig.game)
    assert len(rig.match.host.players()) == 1
    assert network.match


def test_the_watchdog_is_silent_for_short_blocks_and_after_long_ones():
    calls = []
    with watchdog.call_periodically(60, calls.append):
        assert calls == []
    with watchdog.call_periodically(0.002, calls.append):
        while len(calls) < 2:
            time.sleep(0.002)
    count = len(calls)
    time.sleep(0.02)
    assert len(calls) == count


@pytest.mark.parametrize(("route", "address"), [("192.168.1.20", "192.168.1.20"), (None, "172.28.0.1")])
def test_the_invitation_names_the_adapter_of_the_default_route(monkeypatch, route, address):
    class RoutedSocket(socket.socket):
        def connect(self, remote):
            if route is None:
                raise OSError(errno.ENETUNREACH, "Network is unreachable")

        def getsockname(self):
            return route, 50000

    ips = [SimpleNamespace(ip=ip) for ip in ("169.254.3.4", "172.28.0.1", "192.168.1.20")]
    monkeypatch.setattr(resolver.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(socket, "socket", RoutedSocket)
    assert resolver.local_address() == address


@pytest.mark.parametrize(
    ("event", "steps"), [(0, []), (1, [pygame.QUIT, "wait"]), (2, [pygame.QUIT, "wait"])]
)
def test_a_closed_console_quits_the_game_and_waits_for_its_goodbye(monkeypatch, event, steps):
    done = []
    monkeypatch.setattr(pygame.event, "post", lambda posted: done.append(posted.type))
    main_thread = SimpleNamespace(join=lambda _: done.append("wait"))
    monkeypatch.setattr(console, "threading", SimpleNamespace(main_thread=lambda: main_thread))

    assert (console.on_console_event(event), done) == (bool(steps), steps)
