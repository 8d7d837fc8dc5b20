"""HUD notifications: short messages about events, which fade by themselves."""

import math
from collections import deque
from typing import Final

from overtick.sim.events import (
    Announced,
    Awarded,
    Died,
    Event,
    FlagMove,
    FlagMoved,
    HintShown,
    KillerStatus,
    Milestone,
    PickedUp,
    Reached,
)
from overtick.sim.items import ITEMS
from overtick.sim.kinds import Cause, Medal
from overtick.sim.traits import Objective
from overtick.sim.world import World
from overtick.text import plain
from overtick_client.ui.common import medals
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE, UiCanvas
from overtick_client.ui.common.formatting import ordinal
from overtick_client.ui.common.palette import Palette
from overtick_client.ui.common.standings import name_of, place_of, score_of
from overtick_client.ui.common.theme import AMBER, CYAN, GLASS, GREEN, WHITE, fade, pale
from overtick_client.view.announcer import Called

HINT_S: Final = 8.0
_BANNER_S: Final = 2.5
_MEDAL_S: Final = 1.8
_PICKUP_S: Final = 1.6
_MILESTONES: Final = {
    Milestone.CHECKPOINT: ("Checkpoint", CYAN),
    Milestone.SECRET: ("Secret found", AMBER),
    Milestone.EXTRA_LIFE: ("Extra life", GREEN),
    Milestone.UNLOCKED: ("Unlocked", GREEN),
}
_DEATH_MESSAGES: Final = {
    Cause.FALL: "You fell",
    Cause.LAVA: "Burnt by lava",
    Cause.SLIME: "Dissolved",
    Cause.SPIKES: "Impaled",
    Cause.CRUSH: "Crushed",
}


class Notice:
    """A place for one message. A new message replaces the old one."""

    def __init__(self, shown_s: float) -> None:
        self.text = self.detail = ""
        self.colour = WHITE
        self._shown_s, self._until_s = shown_s, -math.inf

    def show(self, now_s: float, text: str, colour: int = WHITE, detail: str = "") -> None:
        self.text, self.colour, self.detail, self._until_s = text, colour, detail, now_s + self._shown_s

    def opacity(self, now_s: float) -> float:
        return min(max((self._until_s - now_s) * 3, 0.0), 1.0)


class Notices:
    def __init__(self) -> None:
        self.banner, self.pickup, self.hint = Notice(_BANNER_S), Notice(_PICKUP_S), Notice(HINT_S)
        self.call, self.award = Notice(_BANNER_S), Notice(_MEDAL_S)
        self.death_message = self.killer_status = (
            ""  # How the player last died, and what the killer had left.
        )
        self._medal = Medal.STREAK
        self._medals_due: deque[Medal] = deque(maxlen=4)

    def on_event(self, world: World, actor: int, event: Event, palette: Palette, now_s: float) -> None:
        match event:
            case Died() if event.actor == actor:
                by_another = event.killer not in (0, actor)
                accident = _DEATH_MESSAGES.get(event.cause, "You died")
                self.death_message = f"Fragged by {name_of(world, event.killer)}" if by_another else accident
                self.killer_status = ""
            case KillerStatus():
                left = f"{event.health} health and {event.armor} armour left"
                self.killer_status = f"They had {left}" if event.health > 0 else "You took them with you"
            case Awarded() if event.actor == actor:
                self._medals_due.append(event.medal)
            case Called():
                self.call.show(now_s, event.text, pale(palette.hue(event.hue)))
            case Announced() if event.banner:
                self.banner.show(now_s, plain(event.text, 60), palette.hue(event.hue))
            case Died() if event.killer == actor and event.actor in world.players:
                standing = f"{ordinal(place_of(world, actor))} place with {score_of(world, actor).points}"
                detail = "" if world.traits.teams or world.traits.objective is Objective.EXIT else standing
                self.banner.show(now_s, f"Fragged {name_of(world, event.actor)}", WHITE, detail)
            case FlagMoved():
                by = f"by {name_of(world, event.actor)}" if event.actor else ""
                text = f"{event.team.name} flag {event.move.name}"
                colour = AMBER if event.move is FlagMove.CAPTURED else palette.team(event.team)
                self.banner.show(now_s, text.capitalize(), colour, by)
            case Reached() if event.milestone in _MILESTONES:
                by = "" if event.actor in (0, actor) else name_of(world, event.actor)
                self.banner.show(now_s, *_MILESTONES[event.milestone], by)
            case HintShown():
                self.hint.show(now_s, event.text)
            case PickedUp() if event.actor == actor and event.item in world.items:
                self.pickup.show(now_s, ITEMS[world.items[event.item].kind].title)

    def draw(self, canvas: UiCanvas, now_s: float) -> None:
        x = canvas.width / 2
        if opacity := self.banner.opacity(now_s):
            banner, y = self.banner, max(canvas.height * 0.21, 140.0)
            width = canvas.measure(banner.text.upper(), 28) + 40
            canvas.slanted_box(x - width / 2, y - 17, width, 34, fade(GLASS, opacity))
            canvas.text(banner.text.upper(), x, y, 28, fade(banner.colour, opacity), CENTRE, slant=True)
            canvas.text(banner.detail, x, y + 30, 18, fade(WHITE, opacity), CENTRE, shadow=True)
        if opacity := self.call.opacity(now_s):
            colour = fade(self.call.colour, opacity)
            canvas.text(self.call.text.upper(), x, 102, 22, colour, CENTRE, slant=True, shadow=True)
        self._draw_medal(canvas, now_s)
        if opacity := self.pickup.opacity(now_s):
            y = canvas.height * 0.62
            colour = fade(CYAN, opacity)
            canvas.text(f"+ {self.pickup.text}", x, y, 18, colour, CENTRE, slant=True, shadow=True)
        if opacity := self.hint.opacity(now_s):
            width, height = canvas.paragraph_size(self.hint.text, 520, 20)
            # The hint sits between the gauges if the window is wide enough, and above them if not.
            bottom = canvas.height - (62 if canvas.width > 1220 else 100)
            box = Box(x - width / 2 - 24, bottom - 26 - height, width + 48, height + 26)
            canvas.panel(box, fade(GLASS, opacity), fade(CYAN, opacity * 0.7))
            canvas.paragraph(self.hint.text, box.x + 24, box.y + 13, 520, 20, fade(WHITE, opacity))

    def _draw_medal(self, canvas: UiCanvas, now_s: float) -> None:
        """Medals that come together take turns."""
        if self._medals_due and not self.award.opacity(now_s):
            self._medal = self._medals_due.popleft()
            self.award.show(now_s, medals.TITLES[self._medal].upper())
        if opacity := self.award.opacity(now_s):
            x, y = canvas.width / 2, canvas.height * 0.69
            medals.draw_badge(canvas, self._medal, x, y, 52, opacity)
            canvas.text(self.award.text, x, y + 38, 18, fade(WHITE, opacity), CENTRE, slant=True, shadow=True)
