"""Debug graphs: live plots of the loop and the connection, and diagrams of the frames and the clocks."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from imgui_bundle import ImVec2, imgui, implot

from overtick.sim.units import DT
from overtick_client.play.experiment import spread_of
from overtick_client.ui.common.theme import AMBER, CYAN, GREEN, INK, LINE, MUTED, RED, VIOLET, WHITE
from overtick_client.ui.lab.history import FrameSample, LinkSample, Sample, Series


class Graph(NamedTuple):
    title: str
    fields: tuple[str, ...]
    template: str
    colour: int
    help_text: str


LOOP_GRAPHS: Final = (
    Graph(
        "Frame time",
        ("frame_ms",),
        "{:.1f} ms",
        CYAN,
        "From one drawn frame to the next. A tick is 7.8 ms.",
    ),
    Graph(
        "Ticks per frame",
        ("ticks",),
        "{:.0f}",
        GREEN,
        "Whole ticks taken from the accumulator: 0 in a quick frame, at most 32.",
    ),
    Graph(
        "Alpha",
        ("alpha",),
        "{:.2f}",
        VIOLET,
        "The part of a tick left over. Positions are drawn this far between the last two ticks.",
    ),
    Graph(
        "Input to frame",
        ("input_delay_ms",),
        "{:.1f} ms",
        AMBER,
        "From sampling the keys that the last tick used to handing its frame to the display.",
    ),
)
LINK_GRAPHS: Final = (
    Graph(
        "Round trip",
        ("round_trip_ms",),
        "{:.0f} ms",
        CYAN,
        "From sending a datagram to hearing it acknowledged.",
    ),
    Graph(
        "Loss",
        ("loss_percent",),
        "{:.1f}%",
        RED,
        "Lost commands are repeated in the next datagram; lost snapshots are superseded.",
    ),
    Graph(
        "Command lead",
        ("lead_ms",),
        "{:.0f} ms",
        GREEN,
        "How far you run ahead of the snapshots, so that commands arrive just before their tick.",
    ),
    Graph(
        "Interpolation delay",
        ("view_delay_ms",),
        "{:.0f} ms",
        VIOLET,
        "How far behind the snapshots others are drawn. It grows with jitter.",
    ),
    Graph(
        "Prediction error",
        ("error_units",),
        "{:.2f} units",
        AMBER,
        "How far a replay moved you. It is zero unless something unforeseen pushed you.",
    ),
    Graph(
        "Bandwidth",
        ("down_kb_per_s", "up_kb_per_s"),
        "{:.1f} down, {:.1f} up kB/s",
        CYAN,
        "Datagram contents, without IP and UDP headers. The white line is up.",
    ),
)
_SPIKE_RATIO: Final = 4  # A spike that is higher, against the 95th percentile, runs off the top.
_STRIP_S: Final = 0.15
_PLAIN: Final = implot.Flags_.canvas_only | implot.Flags_.no_inputs


def draw_graphs(graphs: Sequence[Graph], series: Series[Sample]) -> None:
    if series.change:
        _coloured(AMBER, f"Last change: {series.change}")
    samples = series.samples
    if samples and imgui.begin_table("graphs", 2, imgui.TableFlags_.sizing_stretch_same):
        columns = dict(zip(samples[0]._fields, np.array(samples, dtype=float).T.copy(), strict=True))
        for graph in graphs:
            imgui.table_next_column()
            _plot(graph, [columns[name] for name in graph.fields], series.length, series.mark_ages)
            for label, side in (("Before", series.before), ("After", series.after)) if series.change else ():
                mean, p99 = spread_of([getattr(sample, graph.fields[0]) for sample in side])
                _coloured(MUTED, f"{label}: mean {mean:.2f}, p99 {p99:.2f}")
        imgui.end_table()


def axis_top(values: np.ndarray) -> float:
    """The round number just above the data."""
    usual = float(np.percentile(values, 95))
    highest = min(float(values.max()), _SPIKE_RATIO * usual or math.inf) or 1.0
    power = 10.0 ** math.floor(math.log10(highest))
    return next(step * power for step in (1, 1.5, 2, 3, 5, 7.5, 10) if step * power >= highest)


def _coloured(colour: int, text: str) -> None:
    imgui.push_style_color(imgui.Col_.text, colour)
    imgui.text_unformatted(text)
    imgui.pop_style_color()


def _plot(graph: Graph, lines: list[np.ndarray], length: int, mark_ages: list[int]) -> None:
    imgui.begin_group()
    imgui.text_unformatted(graph.title)
    imgui.same_line()
    _coloured(graph.colour, graph.template.format(*(values[-1] for values in lines)))
    if implot.begin_plot(graph.title, ImVec2(-1, imgui.get_font_size() * 4), _PLAIN):
        implot.setup_axes("", "", implot.AxisFlags_.no_decorations, implot.AxisFlags_.no_tick_marks)
        top = max(axis_top(values) for values in lines)
        implot.setup_axes_limits(0, length - 1, 0, top * 1.15, implot.Cond_.always)
        implot.setup_axis_ticks(implot.ImAxis_.y1, 0, top, 3, ["", "", f"{top:.3g}"], False)
        for values, colour in zip(lines, (graph.colour, WHITE), strict=False):
            ink, start = imgui.color_convert_u32_to_float4(colour), length - len(values)
            style = implot.Spec(line_color=ink, fill_color=ink, fill_alpha=0.15)
            implot.plot_shaded(f"area {colour}", values, 0, 1, start, style)
            implot.plot_line(f"line {colour}", values, 1, start, style)
        mark_style = implot.Spec(line_color=imgui.color_convert_u32_to_float4(WHITE), line_weight=2)
        implot.plot_inf_lines("changes", length - 1.0 - np.array(mark_ages, float), mark_style)
        implot.end_plot()
    imgui.end_group()
    imgui.set_item_tooltip(graph.help_text)


def _begin_diagram() -> tuple[imgui.ImDrawList, ImVec2, float, float]:
    """Makes room for a diagram. Returns where to draw, its corner, its width and the height of a line."""
    corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    line, shapes = imgui.get_font_size(), imgui.get_window_draw_list()
    imgui.dummy(ImVec2(width, line * 3.4))
    shapes.add_rect_filled(corner, imgui.get_item_rect_max(), INK)
    return shapes, corner, width, line


def draw_frame_timeline(calls: Sequence[FrameSample]) -> None:
    """Draws the recent frames on a timeline, above the ticks that each one ran."""
    shapes, corner, width, line = _begin_diagram()
    shapes.add_text((corner.x + 6, corner.y + line * 0.3), CYAN, "Frames")
    shapes.add_text((corner.x + 6, corner.y + line * 2.1), GREEN, "Ticks")
    right, span = corner.x + width - 8, width - 5 * line
    for call in calls:
        age_s = calls[-1].start_s - call.start_s
        x = right - age_s / _STRIP_S * span
        if age_s < _STRIP_S:
            shapes.add_rect_filled((x - 1, corner.y + line * 0.3), (x + 1, corner.y + line * 1.3), CYAN)
        for tick in range(call.ticks if age_s < _STRIP_S else 0):
            due_x = x - (call.alpha + tick) * DT / _STRIP_S * span
            if due_x > right - span:
                shapes.add_line((x, corner.y + line * 1.3), (due_x, corner.y + line * 2.3), LINE)
                top, bottom = corner.y + line * 2.3, corner.y + line * 3.1
                shapes.add_rect_filled((due_x - 1, top), (due_x + 1, bottom), GREEN)
    imgui.set_item_tooltip("The last 150 ms. Ticks fall due evenly, and the next frame runs them.")


def draw_clocks(sample: LinkSample) -> None:
    """Draws the three times that exist at once: the interpolated, the server's and the predicted."""
    shapes, corner, width, line = _begin_diagram()
    half_trip_ms, y = sample.round_trip_ms / 2, corner.y + line * 1.7
    behind_ms, ahead_ms = sample.view_delay_ms + half_trip_ms, max(sample.lead_ms - half_trip_ms, 0)
    middle, per_ms = corner.x + width / 2, width * 0.36 / max(behind_ms, ahead_ms, 40)
    shapes.add_line((corner.x + 8, y), (corner.x + width - 8, y), MUTED)
    for label, offset_ms, colour, row, align in (
        (f"Others, {behind_ms:.0f} ms ago", -behind_ms, VIOLET, 2.2, 0.9),
        ("The server, now", 0.0, WHITE, 0.2, 0.5),
        (f"You, {ahead_ms:.0f} ms ahead", ahead_ms, GREEN, 2.2, 0.1),
    ):
        x, label_width = middle + offset_ms * per_ms, imgui.calc_text_size(label).x
        shapes.add_circle_filled((x, y), line * 0.33, colour)
        left = min(max(x - label_width * align, corner.x + 6), corner.x + width - label_width - 6)
        shapes.add_text((left, corner.y + line * row), colour, label)
    imgui.set_item_tooltip(
        "You see yourself in the server's future and others in its past. A shot rewinds them."
    )
