"""Result screen, after a match or a world: the winner, the figures, and the vote on the next map."""

from typing import Final

from overtick.files.listings import listings
from overtick.sim.kinds import Team
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Ballot, Collectibles
from overtick.sim.traits import Objective
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.match_view import MatchView
from overtick_client.profile.profiles import Profile
from overtick_client.profile.saves import WORLDS, Progress
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE, RIGHT, UiCanvas
from overtick_client.ui.common.choices import CastVote
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.formatting import mode_title, ordinal, stopwatch
from overtick_client.ui.common.scoreboard import draw_tables
from overtick_client.ui.common.standings import name_of, ranked
from overtick_client.ui.common.theme import AMBER, CYAN, INK, LINE, MUTED, PANEL, RED, WHITE, FontFace, fade
from overtick_client.ui.menus import page, summary_panel

OFFER_CONTROLS: Final = ("c", "pad_x")  # A key, and a gamepad's button.
REPLAY_CONTROLS: Final = ("v", "pad_y")

_VOTES_TOP: Final = 540
_EPILOGUE: Final = (
    "The signal is lit, and all five worlds can see it. Every one stays open, "
    "for a better time and the treasure that you missed. The arenas are waiting."
)


class ResultScreen:
    def __init__(self, ui: UiContext) -> None:
        self._ui = ui
        self._vote: int | None = None
        self._cast: CastVote | None = None  # A vote is cast between frames, and the next `draw` returns it.

    def draw(
        self,
        match: MatchView,
        won: bool,
        profile: Profile,
        accepts_key: bool,
        offers: dict[tuple[str, str], str] | None = None,
        earlier_s: float = 0.0,
    ) -> CastVote | None:
        """`offers` says what other keys would do. `earlier_s` is what a resumed run had taken before."""
        ui, canvas = self._ui, self._ui.canvas
        world, ballot = match.world, match.world.ballots.get(MATCH)
        ui.begin_page("result")
        if ui.just_opened:
            self._vote = self._cast = None
        canvas.rect(*canvas.window, fade(INK, 0.72))
        has_vote = ballot is not None and len(ballot.options) > 1
        if world.traits.objective is Objective.EXIT:
            _draw_world_result(canvas, world, won, profile.progress.value, earlier_s)
        else:
            bottom = _VOTES_TOP - 32 if has_vote else 640
            if summary := world.summaries.get(match.actor):
                bottom -= summary_panel.HEIGHT
                summary_panel.draw_summary(canvas, bottom, summary, bool(world.flags), profile.career.value)
            _draw_match_result(canvas, world, match.actor, won, bottom)
        if ballot and has_vote:
            self._draw_votes(ballot, accepts_key)
        if accepts_key:
            _draw_prompt(canvas, world, match.actor, ballot)
            hints = [
                (ui.control_label(keys[ui.uses_gamepad]), text)
                for keys, text in (offers or {}).items()
                if text
            ]
            widgets.key_hints(canvas, hints, 640, 664, CENTRE)
        cast, self._cast = self._cast, None
        return cast

    def _draw_votes(self, ballot: Ballot, accepts_key: bool) -> None:
        ui, canvas, count = self._ui, self._ui.canvas, len(ballot.options)
        width = min((page.CONTENT.w + 10) / count - 10, 300)
        first = Box(645 - count * (width + 10) / 2, _VOTES_TOP, width, 100)
        boxes = [first.across(n, 10) for n in range(count)]
        keys = "left and right" if ui.uses_gamepad else "a number or a click"
        heading = canvas.fit(f"{ballot.question}: vote with {keys}", 13, 800)
        widgets.caption(canvas, heading, 640, _VOTES_TOP - 16, CYAN, CENTRE)
        cards = zip(boxes, ballot.options, ballot.tallies, strict=False)
        for index, (box, option, tally) in enumerate(cards):
            name, _, mode = option.partition(" ")
            listing = listings().get(name)
            edge = AMBER if index == self._vote else CYAN if box.contains(canvas.mouse()) else LINE
            canvas.rect(box.x - 2, box.y - 2, box.w + 4, box.h + 4, edge)
            canvas.picture(ui.picture(name, small=True), box)
            canvas.gradient(box, fade(INK, 0.1), fade(INK, 0.95))
            widgets.key_cap(canvas, str(index + 1), box.x + 12, box.y + 20)
            title = canvas.fit((listing.title if listing else name).upper(), 20, box.w - 60)
            canvas.text(title, box.x + 12, box.bottom - 36, 20, slant=True)
            widgets.caption(canvas, canvas.fit(mode_title(mode), 13, box.w - 90), box.x + 12, box.bottom - 15)
            canvas.text(str(tally), box.right - 14, box.bottom - 22, 32, AMBER if tally else MUTED, RIGHT)
        if accepts_key:  # Until then a click or a number is still meant for a weapon.
            ui.intercept = lambda control: self._on_control(boxes, control)

    def _on_control(self, boxes: list[Box], control: str) -> bool:
        """Takes the controls that vote, so that they do not count as being ready."""
        count, step = len(boxes), -1 if self._vote is None else self._vote
        options = {str(index + 1): index for index in range(count)}
        options |= {"pad_right": (step + 1) % count, "pad_left": (max(step, 0) - 1) % count}
        for index, box in enumerate(boxes):
            if box.contains(self._ui.canvas.mouse()):
                options["mouse_left"] = index
        if control in options:
            self._vote = options[control]
            self._ui.sounds.append("accept")
            self._cast = CastVote(self._vote)
        return control in options


def _headline(canvas: UiCanvas, text: str, detail: str, colour: int, y: float) -> None:
    width = canvas.text(text.upper(), 640, y, 84, colour, CENTRE, slant=True, width_max=1000)
    for side in (-1, 1):
        for bar, length in enumerate((34, 14, 6)):
            x = 640 + side * (width / 2 + (46, 80, 100)[bar])
            canvas.slanted_box(x - length / 2, y - 24, length, 50, fade(colour, 0.9 - 0.3 * bar))
    canvas.text(detail, 640, y + 56, 22, WHITE, CENTRE, FontFace.BODY)


def _draw_match_result(canvas: UiCanvas, world: World, actor: int, won: bool, bottom: float) -> None:
    team = world.match.winning_team
    winner = team.name.title() if world.traits.teams else name_of(world, world.match.winner)
    winner = winner if world.match.winner or team is not Team.NONE else "Nobody"
    detail = f"{winner} wins on {world.level.title}"
    if world.team_of(actor) is Team.SPECTATOR:
        _headline(canvas, "Match over", detail, WHITE, 62)
    else:
        if not (won or world.traits.teams) and actor in (order := ranked(world)):
            detail += f"  ·  You came {ordinal(order.index(actor) + 1)}"
        _headline(canvas, "Victory" if won else "Defeat", detail, CYAN if won else RED, 62)
    width = page.CONTENT.w if world.traits.teams or len(world.players) > 13 else 780
    draw_tables(canvas, world, actor, Box(640 - width / 2, 140, width, bottom - 140))


def _draw_world_result(
    canvas: UiCanvas, world: World, won: bool, progress: Progress, earlier_s: float
) -> None:
    name, title = world.level.name, world.level.title
    collected = world.collectibles.get(MATCH, Collectibles())
    if not won:
        _headline(canvas, "Out of lives", title, RED, 300)
        return
    is_last = name == WORLDS[-1]
    headline, colour = ("Expedition complete", AMBER) if is_last else ("World complete", CYAN)
    _headline(canvas, headline, title, colour, 150)
    time_s, best = (
        earlier_s + (world.match.ends_tick - world.match.started_tick) / TICK_RATE,
        progress.records.get(name),
    )
    record = (
        "" if best is None else "Your best" if time_s <= best.time_s else f"Best {stopwatch(best.time_s)}"
    )
    figures = [("Time", stopwatch(time_s), record)]
    for label, found, total, praise in (
        ("Treasure", collected.treasure, collected.treasure_total, "A full set"),
        ("Secrets", collected.secrets, collected.secrets_total, "All found"),
    ):
        figures.append((label, f"{found}/{total}", praise if found == total > 0 else ""))
    for index, (label, figure, remark) in enumerate(figures):
        box = Box(230, 280, 260, 170).across(index, 20)
        canvas.panel(box, PANEL, LINE)
        widgets.caption(canvas, label, box.mid_x, box.y + 28, CYAN, CENTRE)
        canvas.text(figure, box.mid_x, box.mid_y, 56, WHITE, CENTRE, slant=True)
        canvas.text(remark, box.mid_x, box.bottom - 30, 19, AMBER, CENTRE)
    if is_last:
        canvas.paragraph(_EPILOGUE, 230, 486, 820, 24)


def _draw_prompt(canvas: UiCanvas, world: World, actor: int, ballot: Ballot | None) -> None:
    people = [player for player in world.players.values() if not player.bot]
    ready = actor in world.players and world.players[actor].ready
    text = "Loading…" if ready else "Press any key to go on"
    if len(people) > 1:
        text = "You are ready" if ready else "Press any key when you are ready"
        text += f"  ·  {sum(player.ready for player in people)} of {len(people)}"
        text += f"  ·  {max(ballot.ends_tick - world.tick, 0) // TICK_RATE} s" if ballot else ""
    canvas.text(text.upper(), 640, 694, 18, WHITE, CENTRE, FontFace.LABEL)
