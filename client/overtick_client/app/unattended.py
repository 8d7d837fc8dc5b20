"""`overtick --experiment`: runs the lab's experiment with no one at the keys, and saves its table."""

import logging
from pathlib import Path

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick_client.app.driver import run
from overtick_client.app.game import AppResult, Game
from overtick_client.play.experiment import COMBINATIONS, MEASURE_S, SETTLE_S, Experiment

log = logging.getLogger(__name__)


def run_experiment(game: Game, path: Path) -> int:
    """Returns the exit status."""
    experiment, seconds = Experiment(), len(COMBINATIONS) * (SETTLE_S + MEASURE_S)
    log.warning("The experiment takes %d seconds, once the map's light is baked.", seconds)

    def watch() -> None:
        if experiment.is_done:
            game.quit_at_s = game.clock.now_s()
        elif game.network.match and not game.renderer.is_baking:  # A bake would slow the first trials.
            game.gui.lab.experiment = experiment

    if run(game, watch) is AppResult.FAILURE:
        return 1
    if not experiment.is_done:
        raise UserError("The experiment was stopped before its end.")
    print(experiment.as_csv(), end="")
    try:
        write_atomically(path, experiment.as_csv().encode())
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}") from error
    return 0
