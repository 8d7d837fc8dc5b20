"""The main loop: calls a `Game` as SDL's application callbacks would. `web.py` calls the same steps."""

import gc
from collections.abc import Callable

from overtick_client.app.game import AppResult, Game

_YOUNG_OBJECTS_MAX = 2000


def run(game: Game, after_frame: Callable[[], None] = lambda: None) -> AppResult:
    try:
        result = start(game)
        while result is AppResult.CONTINUE:
            result = frame(game)
            after_frame()
        return result
    finally:
        stop(game)


def start(game: Game) -> AppResult:
    # The garbage collector, left on, would stall a frame to walk the whole level. Instead it collects young
    # objects between frames and the rest when a map is loaded, and it skips what start-up created.
    gc.disable()
    result = AppResult.CONTINUE if game.init() else AppResult.FAILURE
    gc.freeze()
    return result


def frame(game: Game) -> AppResult:
    if gc.get_count()[0] > _YOUNG_OBJECTS_MAX:
        gc.collect(0)
    with game.network.keeping_alive():  # On Windows, polling blocks while the window is dragged.
        events = game.window.poll_events()
    for event in events:
        if (result := game.event(event)) is not AppResult.CONTINUE:
            return result
    return game.iterate()


def stop(game: Game) -> None:
    gc.unfreeze()
    gc.enable()
    game.quit()
