"""Drawing a classifier's decision regions, and keeping its sample from burying them."""

from dataclasses import replace

import numpy as np

from tutor.core.view import Array, Regions, Series
from tutor.render.charts.backend.raster import BLANK, CodePoints
from tutor.render.charts.canvas import Canvas
from tutor.render.charts.dots import dots_per_cell, packed
from tutor.render.charts.geometry import BoolArray
from tutor.render.charts.styles import RANKS, STYLES
from tutor.render.charts.tiles import resampled

CLASSES = ("class0", "class1")
SURE = 0.25  # a vote this far from a half gets the stronger tint
# Points for each cell of the chart: more than the first are a crowd, of which the second are drawn.
CROWD_FROM = 0.6
CROWD_DRAWN = 0.25
_NEIGHBOURS = ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:]))  # in a column, and in a row


def draw_regions(canvas: Canvas, regions: Regions, is_tinted: bool) -> None:
    """Tint each cell by its vote, or else stipple class 1's side, and draw the line between the classes."""
    if not regions.votes.size:
        return
    margins = _margins(regions.votes)
    by_cell = resampled(margins, canvas)
    if is_tinted:
        canvas.tints = np.searchsorted([-SURE, 0, SURE], by_cell)
    else:
        is_even_column = np.arange(canvas.width) % 2 == 0
        canvas.put((by_cell > 0) & is_even_column, canvas.code_of("stipple"), "stipple")

    is_odd = (np.arange(canvas.width) + np.arange(canvas.height)[:, None]) % 2 == 1
    if regions.earlier_votes.size:  # dashed, since on a tint its grey is close to the boundary's white
        codes = _boundary(canvas, _margins(regions.earlier_votes), "earlier")
        canvas.put((codes != BLANK) & is_odd, codes, "earlier")
    codes = _boundary(canvas, margins, "boundary")
    inked = codes != BLANK
    canvas.put(inked, codes, "boundary")
    # The truth is drawn over it, but only in every other cell that they share, or a good fit would vanish.
    canvas.put(inked & is_odd, codes, "boundary", rank=RANKS["fit"])


def without_crowd(drawn: tuple[Series, ...], cells: int) -> tuple[Series, ...]:
    """Thin a crowd of labelled points to an even selection, with each class keeping its share.

    Drawn whole, a crowd would fill every cell, and with both classes.
    """
    total = class_points(drawn)
    if total <= CROWD_FROM * cells:
        return drawn
    share = CROWD_DRAWN * cells / total
    return tuple(_selection(series, share) if series.role in CLASSES else series for series in drawn)


def class_points(drawn: tuple[Series, ...]) -> int:
    """Count the labelled points."""
    return sum(series.x.size for series in drawn if series.role in CLASSES)


def _selection(series: Series, share: float) -> Series:
    if not series.x.size:
        return series
    count = max(1, round(share * series.x.size))
    chosen = np.linspace(0, series.x.size - 1, count).astype(np.intp)
    return replace(series, x=series.x[chosen], y=series.y[chosen])


def _margins(votes: Array) -> Array:
    """Measure votes from a half, so that a tie stays exactly a tie when it is interpolated. NaN counts as 0."""
    return np.asarray(np.minimum(np.fmax(votes, 0), 1) - 0.5)


def _boundary(canvas: Canvas, margins: Array, role: str) -> CodePoints:
    marker = STYLES[role].marker(canvas.glyphs)
    return packed(_crossings(resampled(margins, canvas, *dots_per_cell(marker))), marker)


def _crossings(margins: Array) -> BoolArray:
    """Find the boundary's dots: of any two neighbours that disagree, the one that is nearer to a tie."""
    says_one = margins > 0
    certainty = np.abs(margins)
    on_boundary = np.zeros_like(says_one)
    for first, second in _NEIGHBOURS:
        disagree = says_one[first] != says_one[second]
        is_first_nearer = certainty[first] <= certainty[second]
        on_boundary[first] |= disagree & is_first_nearer
        on_boundary[second] |= disagree & ~is_first_nearer
    return on_boundary
