"""Drawing a chart as a PNG."""

import threading
import warnings
from decimal import Decimal
from functools import cache
from io import BytesIO
from math import ceil, nan

from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from noto_cjk_sans_otc import FONT_PATH
from rich.cells import cell_len, set_cell_size

from planact.output.charts import Chart, Panel

_WIDTH_INCHES = 6.3
_DOTS_PER_INCH = 220
_LABEL_CELLS = 34
_MOST_TICKS = 8
_COLOURS = ("#3b63b8", "#e08a2e", "#3a9679", "#b5527d", "#7d8592")
_STYLE = {
    "font.family": ["Noto Sans CJK SC", "DejaVu Sans"],
    "font.size": 9,
    "text.parse_math": False,  # A label with two dollar signs is no formula.
    "text.color": "#20242b",
    "axes.edgecolor": "#b9bec7",
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#e6e8ec",
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}
# Matplotlib's style is one for the whole process.
_DRAWING = threading.Lock()


def draw(chart: Chart) -> bytes:
    with _DRAWING, style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _add_font()
        count, series = len(chart.panels), chart.panels[0].series
        height = 0.7 + 1.9 * count if chart.over_time else 0.5 + len(chart.labels) * (0.12 + 0.2 * len(series))
        figure = Figure((_WIDTH_INCHES, height + 0.3 * (len(series) > 1)), _DOTS_PER_INCH, layout="constrained")
        grid = figure.subplots(count, 1, squeeze=False) if chart.over_time else figure.subplots(1, count, squeeze=False)
        for at, (axes, panel) in enumerate(zip(grid.flat, chart.panels, strict=True)):
            axes.set_title(_short(panel.title, 60 if chart.over_time else 60 // count))
            if chart.over_time:
                _lines(axes, chart, panel)
            else:
                _bars(axes, chart, panel, labelled=at == 0)
        if len(series) > 1:
            first = grid.flat[0]
            names = [_short(each.name, 80 // len(series)) for each in series]
            handles = first.containers or first.lines
            figure.legend(handles, names, loc="outside lower center", ncols=len(series), frameon=False)
        picture = BytesIO()
        figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()


@cache
def _add_font() -> None:
    """Many servers have no Chinese font, so planact brings one."""
    font_manager.fontManager.addfont(str(FONT_PATH))


def _bars(axes: Axes, chart: Chart, panel: Panel, labelled: bool) -> None:
    """They lie flat, so that long names can be read. Each shows its value, so there is no scale."""
    thickness, places = 0.7 / len(panel.series), range(len(chart.labels))
    for at, series in enumerate(panel.series):
        centres = [place - 0.35 + thickness * (at + 0.5) for place in places]
        bars = axes.barh(centres, [float(value or 0) for value in series.values], thickness, color=_COLOURS[at])
        axes.bar_label(bars, [_figure(value) for value in series.values], padding=3)
    axes.set_yticks(places, [_short(label, _LABEL_CELLS) if labelled else "" for label in chart.labels])
    axes.set_ylim(len(places) - 0.5, -0.5)
    axes.set_xticks([])
    axes.margins(x=0.14 * len(chart.panels))
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.axvline(0, color="#b9bec7", linewidth=0.8)


def _lines(axes: Axes, chart: Chart, panel: Panel) -> None:
    places = range(len(chart.labels))
    for colour, series in zip(_COLOURS, panel.series, strict=False):
        values = [nan if value is None else float(value) for value in series.values]
        axes.plot(places, values, color=colour, marker="o", markersize=3.5)
    step = ceil(len(places) / _MOST_TICKS)
    axes.set_xticks(places[::step], [label.removesuffix(" 00:00:00") for label in chart.labels[::step]])
    axes.update_datalim([(0, 0)])
    axes.autoscale_view()
    if all(value is None or value >= 0 for series in panel.series for value in series.values):
        axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter("{x:,.12g}")
    axes.grid(axis="y")
    axes.spines["left"].set_visible(False)


def _figure(value: Decimal | None) -> str:
    if value is None:
        return ""
    if abs(value) < 1 or abs(value) >= 10**15:
        return f"{float(value):.4g}"
    return f"{value:,.0f}" if value == int(value) else f"{value:,.2f}"


def _short(text: str, cells: int) -> str:
    return text if cell_len(text) <= cells else f"{set_cell_size(text, cells - 1).rstrip()}…"
