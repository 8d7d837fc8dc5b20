from imgui_bundle import imgui

from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.ui.common.theme import FontFace, load_fonts
from overtick_client.ui.imgui_backend import ImGuiBackend


def test_a_glyph_has_its_own_size_after_the_atlas_has_dropped_another():
    backend = ImGuiBackend(DESKTOP, draws=False)
    font = load_fonts()[FontFace.BOLD]

    def frame(*glyphs):
        backend.begin((640, 400), 1.0, 0.01, typing=False, has_pointer=False)
        widths = [font.get_font_baked(size).find_glyph(ord(letter)).advance_x for size, letter in glyphs]
        backend.end()
        return widths

    try:
        frame((11, "1"))
        for _ in range(3):
            frame((20, "1"), (80, "1"), (20, "2"))
        imgui.get_io().fonts.compact_cache()
        large, small = frame((80, "3"), (20, "3"))
    finally:
        backend.release()
    assert large > 3 * small
