"""Taking hidden things out of a view. `hiding` decides which they are."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.view import RULES, Chart, Grid, Series

# What a series reveals by its role alone, even where the experiment has no metric of that name.
_ROLE_REVEALS = {"excess": ("test",), "class0": ("data",), "class1": ("data",)}

HIDDEN_PICTURE = Grid("picture hidden", ())


def with_revealers(names: Iterable[str], metrics: Mapping[str, Metric]) -> frozenset[str]:
    """Give these metrics and series, and each one that reveals any of them, directly or through others."""
    hidden = set(names)
    if not hidden:
        return frozenset()
    links = [(role, revealed, "") for role, several in _ROLE_REVEALS.items() for revealed in several]
    for name, metric in metrics.items():
        links += [(name, revealed, "") for revealed in metric.reveals]
        links += [(name, revealed, needed) for revealed, needed in metric.reveals_with]
    while more := {name for name, revealed, needed in links if revealed in hidden and needed not in hidden} - hidden:
        hidden |= more
    return frozenset(hidden)


def chart_without(chart: Chart, hidden: frozenset[str]) -> Chart:
    """Give a chart without the series whose role or metric is hidden. Its regions go with the fit."""
    kept = tuple(series for series in chart.series if series.role not in hidden and series.shows not in hidden)
    regions = None if "fit" in hidden else chart.regions
    surface = None if chart.surface and chart.surface.shows in hidden else chart.surface
    return replace(chart, series=kept, regions=regions, surface=surface)


def grid_without(grid: Grid, hidden: frozenset[str]) -> Grid:
    """Give a grid with a question mark in each cell whose role is hidden, or its stand-in if it shows what is."""
    if hidden.intersection(grid.shows):
        return grid_without(grid.stand_in, hidden) if grid.stand_in else HIDDEN_PICTURE
    rows = tuple(tuple(("?", "") if role in hidden else (text, role) for text, role in row) for row in grid.rows)
    return replace(grid, rows=rows)  # type: ignore[arg-type]


def is_blank(picture: Chart | Grid) -> bool:
    """Say whether a picture has nothing to show but rules and lone points."""
    if isinstance(picture, Grid):
        return not picture.rows
    drawn = [series for series in picture.series if series.role not in RULES]
    has_a_line = any(np.count_nonzero(~np.isnan(series.y)) > 1 for series in drawn)
    return not (has_a_line or picture.regions or picture.surface)


def chart_short_of(chart: Chart, start: float, end: float) -> Chart:
    """Give a chart without the part that lies past `start` in the direction of `end`."""

    def cut(series: Series) -> Series:
        if not series.x.size or not series.y.size:  # a rule across the chart
            return series
        is_ahead = (series.x - start) * (end - start) > 0
        top = np.where(is_ahead, np.nan, series.top) if series.top.size else series.top
        return replace(series, y=np.where(is_ahead, np.nan, series.y), top=top)

    return replace(chart, series=tuple(map(cut, chart.series)))
