"""Charts as small tables. Every figure is a point of the chart: nothing is interpolated."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tutor.core.numbers import figure
from tutor.core.text import counted
from tutor.core.view import Array, Axis, Chart, Grid, Regions, Series

ROWS = 12
STRETCHES = 10
MAP_ROWS = 8
MAP_COLUMNS = 16
_SCATTERED = ("data", "fresh", "mark", "class0", "class1")
_UNMARKED = ("", "ghost")  # a cell's role is only its colour, so any other is read as "marked"

Indices = NDArray[np.intp]


def read_out(picture: Chart | Grid) -> list[str]:
    """Give a chart or a grid as lines of words and figures."""
    return list(_chart(picture) if isinstance(picture, Chart) else _grid(picture))


def _grid(grid: Grid) -> Iterator[str]:
    yield f"Table: {grid.title}."
    if grid.is_tally:
        yield from (f"Row {number}: {' '.join(text for text, _ in row)}" for number, row in enumerate(grid.rows, 1))
        return
    rows = (
        [(text.strip(), "" if role in _UNMARKED else "marked") for text, role in row if text.strip(" │─")]
        for row in grid.rows
    )
    for number, cells in enumerate(filter(None, rows), 1):
        notes = {note for _, note in cells}
        if len(notes) == 1:
            yield f"Row {_noted(str(number), notes.pop())}: {', '.join(text for text, _ in cells)}"
        else:
            yield f"Row {number}: {', '.join(_noted(text, note) for text, note in cells)}"


def _chart(chart: Chart) -> Iterator[str]:
    axes = f"{chart.y.label or 'y'} by {chart.x.label or 'x'}"
    yield f"Chart: {axes if chart.title in ('', chart.y.label) else _noted(chart.title, axes)}."
    if chart.regions and chart.regions.votes.size:
        yield from _regions(chart, chart.regions)
    if chart.surface and chart.surface.heights.size:
        yield f"Height, from 0 at the bottom to 9, at even steps of {_whole_range(chart.x)}:"
        yield from _map(chart, np.fmin(2 * chart.surface.heights, 9).astype(np.intp))
    tables: dict[object, list[Series]] = {}  # series on the same x share rows
    for series in chart.series:
        if series.role == "cursor":
            yield from _rule(series.label or f"marked {chart.x.label}", series.x, chart.x)
        elif series.role in ("floor", "level") and not series.is_bent_rule:
            yield from _rule(_name(series), series.y, chart.y)
        elif not _drawn(series).any():
            continue
        elif summary := _summary(chart, series):
            yield summary
        elif series.is_binary and series.x.size > 2 * ROWS:
            yield from _shares_of_ones(chart, series)
        elif series.role in _SCATTERED:
            tables[series] = [series]
        else:
            tables.setdefault(series.x.tobytes(), []).append(series)
    for columns in tables.values():
        yield from _table(chart, columns)


def _summary(chart: Chart, series: Series) -> str:
    """Sum up in one line a series that a table wouldn't suit: a band of full height, or a bundle of lines."""
    drawn = _drawn(series)
    pieces = _pieces(drawn)
    if series.top.size and (series.y[drawn] < chart.y.low).all() and (series.top[drawn] > chart.y.high).all():
        spans = (_range(series.x[piece], chart.x) for piece in pieces)
        return f"{_name(series)}: the region of {' and '.join(spans)}."
    doubles_back = len(pieces) > 1 and (np.diff(series.x[drawn]) < 0).any()
    are_sticks = len(pieces) > 1 and all(piece.size > 1 and np.ptp(series.x[piece]) == 0 for piece in pieces)
    if series.role in ("ghost", "residual") or ((doubles_back or are_sticks) and series.role not in _SCATTERED):
        extent = f"{_range(series.x[drawn], chart.x)}, {_range(series.y[drawn], chart.y)}"
        return f"{_name(series)}: {counted(len(pieces), 'line')}, {extent}."
    return ""


def _table(chart: Chart, columns: Sequence[Series]) -> Iterator[str]:
    first = columns[0]
    is_scatter = first.role in _SCATTERED
    points = np.flatnonzero(np.any([_drawn(series) for series in columns], axis=0))
    if is_scatter:
        points = points[np.argsort(first.x[points], kind="stable")]
    cursors = [x for series in chart.series if series.role == "cursor" and not is_scatter for x in series.x[:2]]
    rows = _thinned(points, np.isin(first.x[points], cursors))
    count = counted(len(points), "point")
    if len(rows) < len(points):
        count = f"{len(rows)} of {count}"
    if is_scatter and len(points) > 1 and len(np.unique(first.y[points])) == 1:  # a rug, whose height may mean nothing
        height = _number(first.y[points[0]], chart.y)
        across = ", ".join(_number(x, chart.x) for x in first.x[rows])
        yield f"{_name(first)}: {count}, drawn in a row at height {height}; {chart.x.label} {across}."
        return
    yield f"{', '.join(map(_name, columns))}: {count}."
    for row in rows:
        cells = [_cell(chart, series, row) for series in columns if not np.isnan(series.y[row])]
        yield f"  {chart.x.label or 'x'} {_number(first.x[row], chart.x)}: {', '.join(cells)}"


def _thinned(points: Indices, is_marked: NDArray[np.bool_]) -> Indices:
    """Pick about ROWS evenly spaced points, with both ends and up to two that are marked."""
    spaced = np.linspace(0, len(points) - 1, ROWS).round().astype(int)
    return points[np.union1d(spaced, np.flatnonzero(is_marked)[:2])]


def _cell(chart: Chart, series: Series, row: int) -> str:
    name = (chart.y.label or "y") if series.role in _SCATTERED else _name(series)
    cell = f"{name} {_number(series.y[row], chart.y)}"
    return f"{cell} to {_number(series.top[row], chart.y)}" if series.top.size else cell


def _regions(chart: Chart, regions: Regions) -> Iterator[str]:
    """Give each class's share of the picture, and a small map of the class that the fit says."""
    says_one = regions.votes > 0.5
    percent = round(100 * float(says_one.mean()))
    yield f"fit: class 0 on {100 - percent}% of the chart, and class 1 on {percent}%."
    if regions.earlier_votes.shape == says_one.shape:
        changed = round(100 * float(np.mean((regions.earlier_votes > 0.5) != says_one)))
        yield f"earlier: the other class on {changed}% of the chart."
    yield f"Its class at even steps of {_whole_range(chart.x)}:"
    yield from _map(chart, says_one.astype(np.intp))


def _map(chart: Chart, digits: Indices) -> Iterator[str]:
    """Give a few rows of the digits that tile a chart, from the top down."""
    rows, columns = digits.shape
    across = ((np.arange(MAP_COLUMNS) + 0.5) * columns / MAP_COLUMNS).astype(int)
    shares = (np.arange(MAP_ROWS)[::-1] + 0.5) / MAP_ROWS
    heights = [_number(chart.y.low + share * (chart.y.high - chart.y.low), chart.y) for share in shares]
    for share, height in zip(shares, heights, strict=True):
        row = " ".join(map(str, digits[int(share * rows), across]))
        yield f"  {chart.y.label or 'y'} {height:>{max(map(len, heights))}}: {row}"


def _shares_of_ones(chart: Chart, series: Series) -> Iterator[str]:
    """Count the 1s in each stretch of x."""
    edges = np.linspace(chart.x.low, chart.x.high, STRETCHES + 1)
    points, _ = np.histogram(series.x, edges)
    ones, _ = np.histogram(series.x[series.y == 1], edges)
    yield f"{_name(series)}: {counted(series.x.size, 'point')}, labelled 0 or 1."
    for index in np.flatnonzero(points):
        yield f"  {_range(edges[index : index + 2], chart.x)}: {ones[index]} of {points[index]} labelled 1"


def _rule(name: str, values: Array, axis: Axis) -> Iterator[str]:
    values = values[~np.isnan(values)]
    if not values.size:
        return
    listed = ", ".join(_number(value, axis) for value in values[:ROWS])
    yield f"{name}: {listed} and {values.size - ROWS} more." if values.size > ROWS else f"{name}: {listed}."


def _drawn(series: Series) -> NDArray[np.bool_]:
    return np.isfinite(series.x) & ~np.isnan(series.y)


def _pieces(drawn: NDArray[np.bool_]) -> list[Indices]:
    """List the indices of each unbroken run."""
    indices = np.flatnonzero(drawn)
    return np.split(indices, np.flatnonzero(np.diff(indices) > 1) + 1)


def _noted(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text


def _name(series: Series) -> str:
    return series.label or ("background" if series.role == "ghost" else series.role)


def _whole_range(axis: Axis) -> str:
    return _range(np.array([axis.low, axis.high]), axis)


def _range(values: Array, axis: Axis) -> str:
    return f"{axis.label} from {_number(values.min(), axis)} to {_number(values.max(), axis)}".lstrip()


def _number(value: float, axis: Axis) -> str:
    value = float(value)
    if not axis.log and abs(value) < 1e-13 * (axis.high - axis.low):
        return "0"  # rounding error, as in sin(π)
    return figure(int(value) if value.is_integer() and abs(value) < 1e7 else value, 3)
