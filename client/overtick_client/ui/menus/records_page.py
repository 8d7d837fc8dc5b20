"""Records page: a profile's totals and bests in the arenas."""

from collections.abc import Callable

from overtick_client.profile.profiles import Profile
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.menus import figures, page


def draw_records_page(ui: UiContext, profile: Profile, back: Callable[[], None]) -> None:
    canvas, career = ui.canvas, profile.career.value
    totals = career.totals
    ui.begin_page("records", "Back", back)
    page.backdrop(ui)
    page.title(canvas, "Records", f"Profile {profile.slot}  ·  {profile.settings.value.player.name}")
    rows = [
        ("Matches", f"{totals.matches:,}"),
        ("Wins", f"{totals.wins:,}"),
        ("Time played", f"{totals.seconds // 3600} h {totals.seconds // 60 % 60} min"),
        ("Captures", f"{totals.captures:,}"),
        ("Kills", f"{totals.kills:,}"),
        ("Deaths", f"{totals.deaths:,}"),
        ("Kills per death", f"{totals.kills / max(totals.deaths, 1):.2f}"),
        ("Damage", f"{totals.damage:,}"),
    ]
    top, bottom = Box(page.MARGIN, 150, 554, 214), Box(page.MARGIN, 376, 554, 200)
    figures.draw_rows(canvas, figures.block(canvas, top, "Totals"), rows, 2)
    bests = list(figures.best_rows(career.bests).values())
    figures.draw_rows(canvas, figures.block(canvas, top.across(1, 12), "Best in one match"), bests)
    figures.draw_accuracy(canvas, figures.block(canvas, bottom, "Accuracy"), totals.shots, totals.hits)
    figures.draw_medals(canvas, figures.block(canvas, bottom.across(1, 12), "Medals"), totals.medals)
