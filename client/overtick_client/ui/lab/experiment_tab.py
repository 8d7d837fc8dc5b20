"""The lab's Experiment tab: starts the experiment, and shows, saves and copies its table."""

from typing import Final

from imgui_bundle import imgui

from overtick.errors import UserError
from overtick_client.platform.interface import Platform
from overtick_client.play.experiment import COMBINATIONS, Experiment

FILE_NAME: Final = "overtick-experiment.csv"
_INTRODUCTION: Final = (
    "Flies the same circle under all eight combinations of the three flags, in half a minute. Times are in "
    "milliseconds. Unevenness is how far each frame's step is from a steady motion."
)
_HEADINGS: Final = (
    *("Render\nseparate", "Input\nsynced", "Limit\nFPS", "Frame\nmean", "Frame\np99", "Delay\nmean"),
    *("Delay\np99", "Keys\nper s", "Uneven\ncamera", "Uneven\nmotion"),
)


class ExperimentTab:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._outcome = ""

    def draw(self, experiment: Experiment | None, can_run: bool) -> Experiment | None:
        """Returns the experiment as the player left it: the same, a new one, or None if it was stopped."""
        imgui.text_wrapped(_INTRODUCTION)
        if experiment and not experiment.is_done:
            if imgui.button("Stop"):
                return None
            imgui.same_line()
            imgui.progress_bar(len(experiment.trials) / len(COMBINATIONS))
        elif not can_run:
            imgui.text_disabled("It runs in a match of your own, with nobody else in it.")
        elif imgui.button("Run the experiment"):
            self._outcome = ""
            return Experiment()
        if experiment:
            _draw_table(experiment)
            if experiment.is_done:
                self._draw_export(experiment.as_csv())
        return experiment

    def _draw_export(self, table: str) -> None:
        if imgui.button("Save"):
            try:
                self._outcome = f"Saved as {self._platform.export_file(FILE_NAME, table.encode())}"
            except UserError as error:
                self._outcome = str(error)
        imgui.same_line()
        if imgui.button("Copy"):
            self._platform.write_clipboard(table)
            self._outcome = "Copied."
        imgui.text_wrapped(self._outcome)


def _draw_table(experiment: Experiment) -> None:
    if imgui.begin_table(
        "trials", len(_HEADINGS), imgui.TableFlags_.row_bg | imgui.TableFlags_.sizing_stretch_prop
    ):
        for row in [_HEADINGS, *(trial.cells() for trial in experiment.trials)]:
            for cell in row:
                imgui.table_next_column()
                imgui.text_unformatted(cell)
        imgui.end_table()
