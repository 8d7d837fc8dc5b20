"""The desktop's implementation of `Platform`, put together from the modules beside this one."""

import pygame

from overtick_client.platform.desktop.audio import SdlAudioDevice
from overtick_client.platform.desktop.background import ChildProcess, WorkerThread
from overtick_client.platform.desktop.clock import SystemClock
from overtick_client.platform.desktop.download import HttpDownload
from overtick_client.platform.desktop.export import export_file
from overtick_client.platform.desktop.input import key_character
from overtick_client.platform.desktop.local_server import LocalServer
from overtick_client.platform.desktop.query_socket import UdpQuerySocket
from overtick_client.platform.desktop.resolver import Lookup, local_address
from overtick_client.platform.desktop.udp import UdpSocket
from overtick_client.platform.desktop.watchdog import call_periodically
from overtick_client.platform.desktop.window import SdlWindow, list_displays
from overtick_client.platform.interface import Platform

DESKTOP = Platform(
    clock=SystemClock(),
    open_window=SdlWindow,
    key_character=key_character,
    read_clipboard=pygame.scrap.get_text,
    write_clipboard=pygame.scrap.put_text,
    open_audio=SdlAudioDevice,
    flush_storage=lambda: None,  # A file is on the disk as soon as it has been written.
    export_file=export_file,
    list_displays=list_displays,
    look_up=Lookup,
    start_server=LocalServer,
    open_socket=UdpSocket,
    open_query_socket=UdpQuerySocket,
    local_address=local_address,
    host_server=LocalServer,
    start_download=HttpDownload,
    start_worker=WorkerThread,
    start_subprogram=ChildProcess,
    call_periodically=call_periodically,
)
