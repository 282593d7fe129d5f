"""A whole chart, at a given size: its legend, its axes and what is drawn between them."""

from tutor.core.text import Line, flowed, padded
from tutor.core.view import TRENDS, Chart, Grid, Series
from tutor.render.charts.axes import AxesLayout, lay_out_axes
from tutor.render.charts.canvas import Canvas
from tutor.render.charts.fine_lines import RULE_KEYS, draw_fine_lines, draw_fine_rules
from tutor.render.charts.grid import grid_lines
from tutor.render.charts.regions import class_points, draw_regions, without_crowd
from tutor.render.charts.series import draw_series
from tutor.render.charts.styles import RANKS, SHADES, STYLES, Glyphs, lettered
from tutor.render.charts.surface import draw_surface, without_contours

LEGEND_GAP = 2


def draw(
    picture: Chart | Grid, width: int, height: int, glyphs: Glyphs, has_tints: bool = False, has_colour: bool = False
) -> tuple[Line, ...]:
    """Draw exactly `height` lines of `width` cells.

    `has_tints` says whether backgrounds will be seen in colour, and `has_colour` whether characters will.
    """
    if isinstance(picture, Chart):
        is_tinted = has_tints and glyphs != "ascii"
        is_fine = _is_fine(picture, glyphs, has_colour)
        lines = _chart_lines(picture, width, height, glyphs, is_tinted=is_tinted, is_fine=is_fine)
    else:
        lines = [padded(line, width) for line in grid_lines(picture, width, height, glyphs)]
    lines += [padded((), width)] * (height - len(lines))
    return tuple(lines[:height])


def axes_of(chart: Chart, width: int, height: int, glyphs: Glyphs, has_colour: bool = True) -> AxesLayout:
    """Lay out a chart's axes as `draw` does. They take the rows that the legend leaves."""
    drawn = without_crowd(chart.series, width * height)
    legend = _legend(chart, drawn, width, glyphs, _is_fine(chart, glyphs, has_colour))
    return lay_out_axes(chart.x, chart.y, width, height - len(legend), glyphs)


def _is_fine(chart: Chart, glyphs: Glyphs, has_colour: bool) -> bool:
    """Say whether the chart's trends are drawn as fine lines."""
    has_trends = chart.present is not None and any(series.role in TRENDS for series in chart.series)
    return has_trends and has_colour and glyphs == "braille"


def _chart_lines(
    chart: Chart, width: int, height: int, glyphs: Glyphs, *, is_tinted: bool, is_fine: bool
) -> list[Line]:
    drawn = without_crowd(chart.series, width * height)
    legend = _legend(chart, drawn, width, glyphs, is_fine)
    axes = lay_out_axes(chart.x, chart.y, width, height - len(legend), glyphs)
    canvas = Canvas(axes.across, axes.up, glyphs)
    if chart.regions:
        draw_regions(canvas, chart.regions, is_tinted)
    if chart.surface:
        draw_surface(canvas, chart.surface, is_tinted)
        drawn = without_contours(drawn, glyphs)
    # Residuals come last, to add their dots to the fit's cells. Their rank keeps them behind all the same.
    ranked = sorted(drawn, key=lambda series: (series.role == "residual", RANKS[series.role]))
    if is_fine and chart.present is not None:
        _draw_finely(canvas, ranked, chart.present)
    else:
        for series in ranked:
            draw_series(canvas, series)

    # These are explained only where they fit: a legend that grew and shrank with the knobs would shake the chart.
    if class_points(drawn) and canvas.showing("both").any():
        legend[-1] = _with_entry(legend[-1], _entry("both", "both", glyphs), width)
    if chart.regions and not is_tinted:
        legend[-1] = _with_entry(legend[-1], _entry("stipple", f"says {STYLES['class1'].key(glyphs)}", glyphs), width)
    if chart.surface:
        key = ("  ", SHADES[0]) if is_tinted else (STYLES["stipple"].key(glyphs), "stipple")
        legend[-1] = _with_entry(legend[-1], (key, (" low", "")), width)

    rows = [(label, *line) for label, line in zip(axes.left, canvas.lines(), strict=True)]
    if len(axes.left[0][0]) + canvas.width != width:  # the axis leaves no room; otherwise no row need be measured
        rows = [padded(row, width) for row in rows]
    return [*(padded(line, width) for line in legend), *rows, *(padded(line, width) for line in axes.bottom)]


def _draw_finely(canvas: Canvas, ranked: list[Series], present: float) -> None:
    for series in ranked:
        if series.role in RULE_KEYS:
            draw_fine_rules(canvas, series)
        elif series.role not in TRENDS:
            draw_series(canvas, series)
    draw_fine_lines(canvas, [series for series in ranked if series.role in TRENDS], present)


def _legend(chart: Chart, drawn: tuple[Series, ...], width: int, glyphs: Glyphs, is_fine: bool) -> list[Line]:
    entries = _legend_entries(chart, glyphs, is_fine)
    if drawn is not chart.series:
        entries.append(((f"{class_points(drawn):,} of {class_points(chart.series):,} shown", "muted"),))
    return flowed(entries, width, LEGEND_GAP) or [()]


def _legend_entries(chart: Chart, glyphs: Glyphs, is_fine: bool) -> list[Line]:
    """List the title, and a key for each label."""
    entries: list[Line] = []
    if chart.title:
        entries.append(((lettered(chart.title, glyphs), "strong"),))
    labelled = dict.fromkeys((series.role, series.label) for series in chart.series if series.label)
    entries += [_entry(role, label, glyphs, is_fine) for role, label in labelled]
    if chart.regions:
        entries.append(_entry("boundary", "fit", glyphs))
        if chart.regions.earlier_votes.size:
            entries.append(_entry("earlier", "earlier", glyphs))
    return entries


def _entry(role: str, label: str, glyphs: Glyphs, is_fine: bool = False) -> Line:
    key = RULE_KEYS[role] if is_fine and role in RULE_KEYS else STYLES[role].key(glyphs)
    return (key, role), (" " + lettered(label, glyphs), "")


def _with_entry(line: Line, entry: Line, width: int) -> Line:
    """Add an entry to a line of the legend, if it fits."""
    return flowed([line, entry], width, LEGEND_GAP)[0]
