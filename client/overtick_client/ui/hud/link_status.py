"""The state of the link to the server: warnings, and the readouts that a player can turn on."""

from dataclasses import dataclass
from typing import Final

from imgui_bundle import imgui

from overtick_client.profile.settings import HudSettings
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import CENTRE, UiCanvas
from overtick_client.ui.common.theme import AMBER, PANEL, RED, WHITE, ping_colour
from overtick_client.ui.hud.prompts import draw_preparing
from overtick_client.ui.hud.vitals import EDGE

LAG_SHOWN_MS: Final = 6  # A runner covers less than the hit margin in a shorter time.
HIGH_PING_MS: Final = 200
LOSS_SHOWN: Final = 0.03
LOST_S: Final = 3.0


@dataclass
class LinkStatus:
    preparing_percent: int = 100
    silent_s: float = 0.0  # How long no snapshot has come, once that counts as an interruption.
    uncompensated_ms: int = 0
    overloaded_rate: int = 0
    ping_ms: int = 0
    loss: float = 0.0
    is_paused: bool = False


def draw_link_status(canvas: UiCanvas, link: LinkStatus) -> None:
    if link.preparing_percent < 100:
        draw_preparing(canvas, link.preparing_percent)
    if link.is_paused:
        canvas.text(
            "PAUSED", canvas.width / 2, canvas.height * 0.36, 64, AMBER, CENTRE, slant=True, shadow=True
        )
    elif link.silent_s:
        is_lost = link.silent_s >= LOST_S
        text = (
            f"Connection lost: no answer for {int(link.silent_s)} s" if is_lost else "Connection interrupted"
        )
        canvas.icon(icons.SIGNAL, canvas.width / 2, 140, 24, RED if is_lost else AMBER)
        canvas.text(text, canvas.width / 2, 168, 18, RED if is_lost else AMBER, CENTRE, shadow=True)
    elif warnings := _warnings(link):
        text = "  ·  ".join(warnings)
        canvas.slanted_box(EDGE - 6, 60, canvas.measure(text, 15) + 42, 24, PANEL)
        canvas.icon(icons.SIGNAL, EDGE + 9, 72, 16, AMBER)
        canvas.text(text, EDGE + 24, 72, 15, AMBER)


def _warnings(link: LinkStatus) -> list[str]:
    warnings = [f"Packet loss {round(link.loss * 100)}%"] if link.loss >= LOSS_SHOWN else []
    if link.uncompensated_ms >= LAG_SHOWN_MS:
        warnings.append(f"Lag is {round(link.uncompensated_ms, -1)} ms past the server's limit: aim ahead")
    elif link.overloaded_rate:
        warnings.append(f"The server is overloaded: {link.overloaded_rate} updates a second")
    elif link.ping_ms >= HIGH_PING_MS:
        warnings.append(f"High ping {round(link.ping_ms, -1)} ms")
    return warnings


def draw_readouts(canvas: UiCanvas, options: HudSettings, ping_ms: int, speed: float) -> None:
    x, y = float(EDGE), canvas.height - 11
    if options.frame_rate:
        x += 14 + canvas.text(f"{round(imgui.get_io().framerate)} fps", x, y, 15, shadow=True)
    if options.ping:
        canvas.text(f"{ping_ms} ms", x, y, 15, ping_colour(ping_ms), shadow=True)
    if options.speed:
        canvas.text(
            f"{round(speed)} u/s", canvas.width / 2, canvas.height / 2 + 48, 16, WHITE, CENTRE, shadow=True
        )
