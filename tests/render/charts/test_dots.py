import numpy as np
import pytest

from tests.planes import ACROSS, UP
from tutor.core.text import text_of
from tutor.core.view import Axis, Chart, Series
from tutor.frontends.plain.chart_tables import read_out
from tutor.render.charts import draw
from tutor.render.charts.backend.raster import rasterise
from tutor.render.charts.dots import dots_per_cell, packed
from tutor.render.charts.geometry import Polyline


@pytest.mark.parametrize("marker", ["braille", "hd", "*"])
def test_dots_are_packed_as_plotext_draws_them(marker):
    across, up = dots_per_cell(marker)
    dots = np.random.default_rng(0).random((8 * up, 30 * across)) < 0.4
    rows, columns = np.nonzero(dots)
    centres = Polyline(np.array([(columns + 0.5) / across, (rows + 0.5) / up]), np.ones(rows.size, dtype=bool))
    np.testing.assert_array_equal(packed(dots, marker), rasterise(centres, marker, 30, 8))


def ink(text):
    return sum((ord(mark) & 0xFF).bit_count() if mark >= "⠀" else {"o": 2, ",": 1}.get(mark, 0) for mark in text)


@pytest.mark.parametrize("glyphs", ["braille", "ascii"])
@pytest.mark.parametrize("count", [300, 10_000])
def test_piles_show_where_each_label_is_the_common_one(glyphs, count):
    x = np.linspace(-1, 1, count)
    labels = (np.arange(count) % 5 == 0) != (x > 0)
    chart = Chart("", ACROSS, Axis("y", 0, 1), (Series("data", "", x, labels.astype(float), is_binary=True),))
    rows = [text_of(line[1:]) for line in draw(chart, 38, 10, glyphs)[1:-1]]
    middle = len(rows[0]) // 2
    ones_left, ones_right, zeros_left, zeros_right = (
        sum(ink(row[side]) for row in half)
        for half in (rows[:4], rows[4:])
        for side in (slice(middle), slice(middle, None))
    )
    assert ones_right > 2 * ones_left > 0
    assert zeros_left > 2 * zeros_right > 0
    assert read_out(chart)[-1] == f"  x from 0.800 to 1: {count * 8 // 100} of {count // 10} labelled 1"


def test_a_residual_inside_the_fits_own_cell_is_drawn():
    fit = Series("fit", "", np.array([-1.0, 1]), np.array([0.03, 0.03]))
    stick = Series("residual", "", np.array([0.1, 0.1]), np.array([0.03, 0.25]))
    alone, both = (
        "".join(text_of(line[1:]) for line in draw(Chart("", ACROSS, UP, series), 38, 10, "braille")[1:-1])
        for series in ((fit,), (fit, stick))
    )
    assert ink(both) == ink(alone) + 3
