"""Level select for the expedition: the worlds, with the profile's records."""

from collections.abc import Callable
from typing import Final

from overtick.files.listings import listings
from overtick_client.connect.targets import LocalMatch
from overtick_client.profile.profiles import Profile
from overtick_client.profile.saves import WORLDS, Progress
from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.formatting import clock, stopwatch
from overtick_client.ui.common.theme import AMBER, CYAN, MUTED, RED, WHITE, rgb
from overtick_client.ui.menus import page

_CARD: Final = Box(page.MARGIN, 146, 212, 400)


def draw_expedition_page(ui: UiContext, profile: Profile, back: Callable[[], None]) -> LocalMatch | None:
    canvas, progress = ui.canvas, profile.progress.value
    reached = WORLDS[progress.world - 1]
    ui.begin_page("expedition", reached, back)
    page.backdrop(ui, reached)
    page.title(canvas, "Expedition", f"Profile {profile.slot}")
    for life in range(progress.lives):
        canvas.icon(icons.HEART, page.CONTENT.right - 12 - 30 * life, page.GO.mid_y, 24, RED)
    widgets.caption(canvas, "Lives", page.CONTENT.right - 8 - 30 * progress.lives, page.GO.mid_y, align=RIGHT)
    choice = None
    for index, world in enumerate(WORLDS):
        has_run, card = world in progress.runs and index < progress.world, _CARD.across(index, 15)
        if _world_card(ui, index, progress):
            choice = LocalMatch(world, "expedition", bots=0, resumes=has_run)
        if has_run:
            box = Box(card.x, card.bottom + 6, card.w, 32)
            state = ui.interact(f"{world} afresh", box, "Leaves the checkpoint, and plays the whole world.")
            widgets.button_face(canvas, "From the start", box, state.focused)
            choice = LocalMatch(world, "expedition", bots=0) if state.accepted else choice
    return choice


def _world_card(ui: UiContext, index: int, progress: Progress) -> bool:
    canvas, world, box = ui.canvas, WORLDS[index], _CARD.across(index, 15)
    record, is_open = progress.records.get(world), index < progress.world
    hint = "" if is_open else "Finish the world before it."
    state = widgets.card(ui, world, box, "Play it again to better your records." if record else hint)
    picture, left = Box(box.x + 10, box.y + 14, box.w - 20, 220), box.x + 16
    canvas.picture(ui.picture(world, small=True), picture, WHITE if is_open else rgb(0x28324A))
    widgets.caption(canvas, f"World {index + 1}", left, box.y + 256, CYAN if is_open else MUTED)
    title = listings()[world].title if world in listings() else world
    colour = WHITE if is_open else MUTED
    canvas.text(title.upper(), left, box.y + 282, 20, colour, slant=True, width_max=box.w - 24)
    if world in progress.runs and is_open:
        canvas.text("RESUME", left, box.y + 336, 22, AMBER, slant=True)
        widgets.caption(canvas, f"Checkpoint at {clock(progress.runs[world].time_s)}", left, box.y + 364)
    elif record:
        treasure_colour = AMBER if record.treasure >= record.treasure_total else WHITE
        for y, label, figure, colour in (
            (box.y + 334, "Best", stopwatch(record.time_s), WHITE),
            (box.y + 364, "Treasure", f"{record.treasure}/{record.treasure_total}", treasure_colour),
        ):
            widgets.caption(canvas, label, left, y)
            canvas.text(figure, box.right - 16, y, 20, colour, RIGHT)
    elif is_open:
        canvas.text("CONTINUE" if index else "BEGIN", left, box.y + 350, 22, AMBER, slant=True)
    else:
        canvas.icon(icons.LOCK, picture.mid_x, picture.mid_y, 44, MUTED)
    return state.accepted and is_open
