"""A whole chart or grid, at a given size."""

from rich.cells import cell_len

from tutor.core.text import Line, flowed, padded
from tutor.core.view import Chart, Grid
from tutor.render.charts.axes import frame
from tutor.render.charts.canvas import Canvas
from tutor.render.charts.looks import LOOKS, Glyphs, lettered

_ORDER = {role: rank for rank, role in enumerate(LOOKS)}


def draw(picture: Chart | Grid, width: int, height: int, glyphs: Glyphs) -> tuple[Line, ...]:
    """Exactly `height` lines of `width` cells."""
    lines = (
        _chart(picture, width, height, glyphs) if isinstance(picture, Chart) else _grid(picture, width, height, glyphs)
    )
    return tuple(padded(line, width) for line in [*lines, *[()] * height][:height])


def _chart(chart: Chart, width: int, height: int, glyphs: Glyphs) -> list[Line]:
    title: list[Line] = [((lettered(chart.title, glyphs), "strong"),)] if chart.title else []
    keys: dict[Line, None] = {
        ((LOOKS[series.role].key(glyphs), series.role), (" " + lettered(series.label, glyphs), "")): None
        for series in chart.series
        if series.label
    }
    legend = flowed([*title, *keys], width, gap=2) or [()]
    axes = frame(chart.x, chart.y, width, height - len(legend), glyphs)
    canvas = Canvas(axes.across, axes.up, glyphs)
    for series in sorted(chart.series, key=lambda series: _ORDER[series.role]):
        canvas.add(series)
    return [*legend, *((label, *line) for label, line in zip(axes.left, canvas.lines(), strict=True)), *axes.bottom]


def _grid(grid: Grid, width: int, height: int, glyphs: Glyphs) -> list[Line]:
    """Rows and columns that don't fit are left out whole, and an ellipsis says so."""
    more = (lettered("…", glyphs), "muted")
    rows = [[(lettered(text, glyphs), str(role)) for text, role in row] for row in grid.rows[:height]]
    if len(rows) >= height:
        rows[max(0, height - 2) :] = [[more]]
    count = max(map(len, rows), default=0)
    widths = [max(cell_len(row[column][0]) for row in rows if column < len(row)) for column in range(count)]
    shown = count
    while shown and sum(widths[:shown]) + shown - 1 + (shown < count) * (1 + len(more[0])) > width:
        shown -= 1
    gap = 2 if shown == count and sum(widths) + 2 * count <= width else 1
    lines: list[Line] = [((lettered(grid.title, glyphs), "strong"),)]
    for row in rows:
        cells = [
            (" " * (widths[column] - cell_len(text) + gap * (column > 0)) + text, role)
            for column, (text, role) in enumerate(row[:shown])
        ]
        lines.append((*cells, (" ", ""), more) if len(row) > shown else tuple(cells))
    return lines
