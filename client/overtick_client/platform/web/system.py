"""The browser's implementation of `Platform`, put together from the modules beside this one."""

from overtick_client.platform.interface import OwnServer, Platform
from overtick_client.platform.web.audio import WebAudioDevice
from overtick_client.platform.web.background import Background
from overtick_client.platform.web.clock import Alarm, FrameClock
from overtick_client.platform.web.links import Servers
from overtick_client.platform.web.page import Page
from overtick_client.platform.web.storage import Storage
from overtick_client.platform.web.window import CanvasWindow


def web_platform(page: Page, clock: FrameClock, background: Background, server: OwnServer | None) -> Platform:
    window, servers = CanvasWindow(page.screen), Servers(page)
    return Platform(
        clock=clock,
        open_window=lambda _size: window,
        key_character=window.keyboard.key_character,
        read_clipboard=lambda: window.pasted,
        write_clipboard=page.screen.copy,
        open_audio=lambda rate_hz, channels: WebAudioDevice(page.speakers(), rate_hz, channels),
        flush_storage=Storage(page).flush,
        export_file=page.save,
        look_up=servers.look_up,
        start_server=servers.start,
        open_socket=servers.open_socket,
        start_worker=background.start_worker,
        start_subprogram=background.start_subprogram,
        call_periodically=Alarm(page).call_periodically,
        own_server=server,
        vsync_is_forced=True,
        can_quit=False,
    )
