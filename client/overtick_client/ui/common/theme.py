"""Theme: colours, typefaces, and the style of ImGui's own widgets."""

from enum import IntEnum
from typing import Final

from imgui_bundle import ImVec2, imgui, implot

import overtick_assets


def rgb(hex_colour: int, alpha: float = 1.0) -> int:
    """Converts 0xRRGGBB to ImGui's packed form."""
    return int.from_bytes(hex_colour.to_bytes(3), "little") | round(alpha * 255) << 24


def from_hex(text: str) -> int:
    """Converts a colour as the settings store it, which is #rrggbb."""
    return rgb(int(text[1:], 16))


def pale(colour: int) -> int:
    """Moves a colour a quarter of the way to white, so that small text is legible on a translucent panel."""
    return colour + (~colour >> 2 & 0x3F3F3F)


def fade(colour: int, opacity: float) -> int:
    return colour & 0xFFFFFF | int((colour >> 24) * min(opacity, 1.0)) << 24 if opacity > 0 else 0


INK: Final = rgb(0x060B18)
NAVY: Final = rgb(0x10234A)
GLASS: Final = rgb(0x081226, 0.72)
PANEL: Final = rgb(0x0A1530, 0.94)
ROW: Final = rgb(0x6F9BE0, 0.10)
LINE: Final = rgb(0x8FB4F0, 0.24)
WHITE: Final = rgb(0xF4F8FF)
MUTED: Final = rgb(0x93A8CC)
CYAN: Final = rgb(0x2BE3FF)
AMBER: Final = rgb(0xFFB52E)
RED: Final = rgb(0xFF4A55)
GREEN: Final = rgb(0x57F09A)
BLUE: Final = rgb(0x4C8DFF)
VIOLET: Final = rgb(0xC08CFF)

SLANT: Final = 0.2  # The shear of slanted boxes and text, as width for each unit of height.


class FontFace(IntEnum):
    BODY = 0
    BOLD = 1
    LABEL = 2  # Bold and widely spaced, for small capitals.


def load_fonts() -> list[imgui.ImFont]:
    """Loads one font for each FontFace. Each falls back on fonts that cover other scripts."""
    atlas, folder = imgui.get_io().fonts, overtick_assets.ROOT / "fonts"
    fonts = []
    for name, spacing in (("Play-Regular", 0.0), ("Play-Bold", 0.0), ("Play-Bold", 1.5)):
        config = imgui.ImFontConfig()
        config.glyph_extra_advance_x = spacing
        fonts.append(atlas.add_font_from_file_ttf(str(folder / f"{name}.ttf"), 16, config))
        config.merge_mode = True
        for fallback in ("DejaVuSans", "DroidSansFallback"):
            atlas.add_font_from_file_ttf(str(folder / f"{fallback}.ttf"), 16, config)
    return fonts


def style_widgets() -> None:
    style, col = imgui.get_style(), imgui.Col_
    style.font_size_base = 15
    style.window_border_size = style.tab_rounding = style.scrollbar_rounding = 0
    style.window_padding, style.frame_padding = ImVec2(12, 10), ImVec2(7, 3)
    style.scrollbar_size = 10
    palette = {
        WHITE: [col.text, col.input_text_cursor],
        MUTED: [col.text_disabled],
        rgb(0x0A1530): [col.window_bg, col.popup_bg],
        NAVY: [col.title_bg, col.title_bg_active, col.title_bg_collapsed, col.table_header_bg],
        LINE: [col.separator, col.border, col.scrollbar_grab, col.button, col.resize_grip],
        fade(LINE, 0.6): [col.frame_bg, col.tab],
        CYAN: [col.check_mark, col.tab_selected_overline],
        fade(CYAN, 0.5): [col.slider_grab, col.slider_grab_active, col.button_active, col.header_active],
        fade(CYAN, 0.3): [
            *(col.frame_bg_hovered, col.frame_bg_active, col.button_hovered, col.text_selected_bg),
            *(col.header, col.header_hovered, col.tab_hovered, col.tab_selected),
        ],
    }
    for colour, parts in palette.items():
        for part in parts:
            style.set_color_(part, imgui.color_convert_u32_to_float4(colour))
    plots = implot.get_style()
    plots.plot_padding, plots.plot_min_size = ImVec2(0, 2), ImVec2(40, 20)
    for plot_part, colour in {implot.Col_.frame_bg: 0, implot.Col_.plot_bg: fade(INK, 0.7)}.items():
        plots.set_color_(plot_part, imgui.color_convert_u32_to_float4(colour))
    plots.set_color_(implot.Col_.axis_text, imgui.color_convert_u32_to_float4(MUTED))
    plots.plot_border_size = 0


def ping_colour(ping_ms: float) -> int:
    return GREEN if ping_ms < 70 else AMBER if ping_ms < 160 else RED
