"""Charts as small tables. Every figure is a point of the chart: nothing is interpolated."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tutor.core.numbers import figure
from tutor.core.view import Array, Axis, Chart, Grid, Regions, Series

ROWS = 12
MAP_ROWS = 8
MAP_COLUMNS = 16
_SCATTERED = ("data", "fresh", "mark", "class0", "class1")
_TOLD = {"": "", "ghost": "", "train": "train", "test": "test", "validation": "validation"}  # of a cell's role


def read_out(picture: Chart | Grid) -> list[str]:
    return list(_chart(picture) if isinstance(picture, Chart) else _grid(picture))


def _grid(grid: Grid) -> Iterator[str]:
    yield f"Table: {grid.title}."
    rows = ([(text.strip(), _TOLD.get(role, "marked")) for text, role in row if text.strip(" │─")] for row in grid.rows)
    for number, cells in enumerate(filter(None, rows), 1):
        if len({role for _, role in cells}) == 1:
            yield f"Row {_marked(str(number), cells[0][1])}: {', '.join(text for text, _ in cells)}"
        else:
            yield f"Row {number}: {', '.join(_marked(*cell) for cell in cells)}"


def _marked(text: str, role: str) -> str:
    return f"{text} ({role})" if role else text


def _chart(chart: Chart) -> Iterator[str]:
    yield f"Chart: {_axes(chart) if chart.title in ('', chart.y.label) else _marked(chart.title, _axes(chart))}."
    if chart.regions and chart.regions.votes.size:
        yield from _regions(chart, chart.regions)
    tables: dict[object, list[Series]] = {}  # series on the same x share rows
    for series in chart.series:
        if series.role == "cursor":
            yield from _rule(series.label or f"marked {chart.x.label}", series.x, chart.x)
        elif series.role in ("floor", "level"):
            yield from _rule(_name(series), series.y, chart.y)
        elif not (drawn := _drawn(series)).any():
            continue
        elif series.top.size and (series.y[drawn] < chart.y.low).all() and (series.top[drawn] > chart.y.high).all():
            spans = (_range(series.x[piece], chart.x) for piece in _pieces(drawn))
            yield f"{_name(series)}: the region of {' and '.join(spans)}."
        elif series.role in _SCATTERED:
            tables[series] = [series]
        elif series.role == "ghost" or (len(_pieces(drawn)) > 1 and (np.diff(series.x[drawn]) < 0).any()):
            count, across, up = len(_pieces(drawn)), _range(series.x[drawn], chart.x), _range(series.y[drawn], chart.y)
            yield f"{_name(series)}: {count} line{'s' * (count > 1)}, {across}, {up}."
        else:
            tables.setdefault(series.x.tobytes(), []).append(series)
    for columns in tables.values():
        yield from _table(chart, columns)


def _regions(chart: Chart, regions: Regions) -> Iterator[str]:
    """Give each class's share of the picture, and a small map of the class that the fit says."""
    says_one = regions.votes > 0.5
    percent = round(100 * float(says_one.mean()))
    yield f"fit: class 0 on {100 - percent}% of the chart, and class 1 on {percent}%."
    rows, columns = says_one.shape
    yield f"Its class at even steps of {_range(np.array([chart.x.low, chart.x.high]), chart.x)}:"
    across = ((np.arange(MAP_COLUMNS) + 0.5) * columns / MAP_COLUMNS).astype(int)
    shares = (np.arange(MAP_ROWS)[::-1] + 0.5) / MAP_ROWS
    heights = [_number(chart.y.low + share * (chart.y.high - chart.y.low), chart.y) for share in shares]
    for share, height in zip(shares, heights, strict=True):
        classes = " ".join("1" if is_one else "0" for is_one in says_one[int(share * rows), across])
        yield f"  {chart.y.label or 'y'} {height:>{max(map(len, heights))}}: {classes}"


def _table(chart: Chart, columns: Sequence[Series]) -> Iterator[str]:
    x, is_scatter = columns[0].x, columns[0].role in _SCATTERED
    points = np.flatnonzero(np.any([_drawn(series) for series in columns], axis=0))
    if is_scatter:
        points = points[np.argsort(x[points], kind="stable")]
    places = np.unique(np.linspace(0, len(points) - 1, ROWS).round().astype(int))
    marks = [mark for series in chart.series if series.role == "cursor" and not is_scatter for mark in series.x[:2]]
    rows = points[np.union1d(places, np.flatnonzero(np.isin(x[points], marks))[:2])]
    count = f"{len(rows)} of " * (len(rows) < len(points)) + f"{len(points)} point{'s' * (len(points) > 1)}"
    if (
        is_scatter and len(points) > 1 and len(np.unique(columns[0].y[points])) == 1
    ):  # a rug, whose height may mean nothing
        height, across = _number(columns[0].y[points[0]], chart.y), ", ".join(_number(at, chart.x) for at in x[rows])
        yield f"{_name(columns[0])}: {count}, drawn in a row at height {height}; {chart.x.label} {across}."
        return
    yield f"{', '.join(map(_name, columns))}: {count}."
    for row in rows:
        cells = [
            f"{chart.y.label or 'y' if is_scatter else _name(series)} {_number(series.y[row], chart.y)}"
            + (f" to {_number(series.top[row], chart.y)}" if series.top.size else "")
            for series in columns
            if not np.isnan(series.y[row])
        ]
        yield f"  {chart.x.label or 'x'} {_number(x[row], chart.x)}: {', '.join(cells)}"


def _rule(name: str, values: Array, axis: Axis) -> Iterator[str]:
    if len(values := values[~np.isnan(values)]):
        more = f" and {len(values) - ROWS} more" * (len(values) > ROWS)
        yield f"{name}: {', '.join(_number(value, axis) for value in values[:ROWS])}{more}."


def _drawn(series: Series) -> NDArray[np.bool_]:
    return np.isfinite(series.x) & ~np.isnan(series.y)


def _pieces(drawn: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
    """The indices of each unbroken run."""
    indices = np.flatnonzero(drawn)
    return np.split(indices, np.flatnonzero(np.diff(indices) > 1) + 1)


def _name(series: Series) -> str:
    return series.label or {"ghost": "background"}.get(series.role, series.role)


def _axes(chart: Chart) -> str:
    return f"{chart.y.label or 'y'} by {chart.x.label or 'x'}"


def _range(values: Array, axis: Axis) -> str:
    return f"{axis.label} from {_number(values.min(), axis)} to {_number(values.max(), axis)}".lstrip()


def _number(value: float, axis: Axis) -> str:
    value = float(value)
    if not axis.log and abs(value) < 1e-13 * (axis.high - axis.low):
        return "0"  # rounding error, as in sin(π)
    return figure(int(value) if value.is_integer() and abs(value) < 1e7 else value, 3)
