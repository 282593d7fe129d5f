from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.core.plots import cursor, floor
from tutor.core.text import text_of, width_of
from tutor.core.view import Axis, Chart, Role, Series
from tutor.render.charts import draw
from tutor.render.charts.backend import raster

ACROSS = Axis("degree", 0, 10)
UP = Axis("risk", 0, 7)  # a unit is a row
DEGREES = np.arange(11.0)
DOT_ROWS = (0xC0, 0x24, 0x12, 0x09)  # the bits of a braille cell, from the bottom up


def level_line(role, y):
    return Series(role, role, DEGREES, np.full(11, float(y)))


def cells(*series, at=5, up=UP, glyphs="braille", has_colour=True):
    """List each inked cell inside the axes as its row from the bottom, its column, its character and its role."""
    lines = draw(Chart("", ACROSS, up, (*series, cursor(at))), 40, 10, glyphs, has_colour=has_colour)
    found = []
    for row, line in enumerate(reversed(lines[1:-1])):
        spelt = [(character, role) for text, role in line[1:] for character in text]
        found += [(row, column, *cell) for column, cell in enumerate(spelt) if cell[0] not in " │|"]
    return found


def dot_rows(drawn):
    braille = [(row, ord(character)) for row, _, character, _ in drawn if "⠀" <= character <= "⣿"]
    return {4 * row + dot for row, code in braille for dot, bits in enumerate(DOT_ROWS) if code & bits}


def markers(drawn):
    return [(character, column) for _, column, character, _ in drawn if character in "○●◉◆o#+"]


@pytest.mark.parametrize(("at", "column"), [(0, 0), (5, 16), (7.5, 24), (10, 32)])
def test_markers_are_at_the_present_setting_only(at, column):
    drawn = cells(level_line("train", 1), level_line("validation", 3), level_line("test", 5), at=at)
    assert markers(drawn) == [("○", column), ("◆", column), ("●", column)]


def test_lines_in_one_cell_keep_their_own_dots():
    drawn = cells(level_line("train", 2.6), level_line("test", 3.4))
    assert dot_rows(drawn) == {12, 15}
    assert markers(drawn) == [("◉", 16)]


def test_lines_that_coincide_show_both_colours():
    drawn = cells(level_line("train", 3.1), level_line("test", 3.1))
    assert 12 < [role for *_, role in drawn].count("train") < 20


def test_a_floor_is_drawn_at_its_own_row_of_dots():
    assert dot_rows(cells(level_line("test", np.nan), floor(2.6))) == {12}


@pytest.mark.parametrize(("glyphs", "has_colour"), [("braille", False), ("blocks", True), ("ascii", True)])
def test_markers_remain_with_no_colour_or_no_braille(glyphs, has_colour):
    assert len(markers(cells(level_line("test", 5), glyphs=glyphs, has_colour=has_colour))) == 11


def test_a_point_between_gaps_is_drawn_and_a_gap_has_no_marker():
    drawn = cells(Series("test", "test", DEGREES, np.where(DEGREES == 2, 3.1, np.nan)))
    assert (dot_rows(drawn), markers(drawn)) == ({14}, [])


def test_far_values_get_arrows_and_zero_its_own_row():
    risks = np.array([0.5] * 7 + [np.inf, 1e9, 0.02, 0])
    drawn = cells(Series("test", "test", DEGREES, risks), at=10, up=Axis("risk", 0.1, 1, log=True))
    assert [(row, character) for row, _, character, _ in drawn if character in "▲▼●"] == [
        (0, "●"),
        (1, "▼"),
        (7, "▲"),
        (7, "▲"),
    ]


def test_moving_the_cursor_draws_no_line_again():
    cells(level_line("train", 1), level_line("test", 5), at=3)
    misses = raster._rasterise.cache_info().misses
    cells(level_line("train", 1), level_line("test", 5), at=4)
    assert raster._rasterise.cache_info().misses == misses


anything = st.floats(allow_nan=True, allow_infinity=True) | st.floats(-12, 12)


@settings(max_examples=150)
@given(
    st.builds(Axis, st.just("y"), anything, anything, st.booleans()),
    st.sampled_from(get_args(Role)),
    st.lists(st.tuples(anything, anything), max_size=8),
    anything,
    st.integers(1, 90),
    st.integers(1, 30),
)
def test_no_data_or_size_break_the_lines(up, role, points, at, width, height):
    x, y = np.array(points).reshape(-1, 2).T
    chart = Chart("", ACROSS, up, (Series("test", "", x, y), Series(role, "", x, y, y), cursor(at)))
    lines = draw(chart, width, height, "braille", has_colour=True)
    assert [width_of(line) for line in lines] == [width] * height
    assert "\0" not in "".join(map(text_of, lines))
