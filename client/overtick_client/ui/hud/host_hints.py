"""The host's hints, while a hosted match waits in its warm-up: how to invite friends, and how to start."""

from overtick.sim.kinds import MatchStage
from overtick_client.match_view import MatchView
from overtick_client.profile.bindings import Action, Bindings
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.theme import GLASS
from overtick_client.ui.hud.prompts import KeyNames


def draw_host_hints(ui: UiContext, match: MatchView, keys: Bindings) -> None:
    state, player = match.world.match, match.world.players.get(match.actor)
    if state.stage is MatchStage.WARMUP and not state.ends_tick and player:
        hints = [("Start" if ui.uses_gamepad else "Esc", "Invite friends")]
        hints += [] if player.ready else [(KeyNames(keys, ui).first(Action.READY), "Start the match")]
        canvas, width = ui.hud_canvas, 60 + 160 * len(hints)
        canvas.panel(Box((canvas.width - width) / 2, 106, width, 34), GLASS)
        widgets.key_hints(canvas, hints, canvas.width / 2, 123, CENTRE)
