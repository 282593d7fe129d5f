from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tutor.core.text import is_simple, text_of, width_of
from tutor.core.view import Axis, Chart, Grid, Role, Series
from tutor.render.charts import draw
from tutor.render.charts.geometry import clipped, thinned
from tutor.render.charts.styles import STYLES

UNIT = Axis("x", 0, 10)
RISK = Axis("risk", 0.01, 10, log=True)


def series(role, x, y):
    return Series(role, role, np.array(x, dtype=float), np.array(y, dtype=float))


def rows(*drawn, y=UNIT, size=(40, 10), glyphs="braille"):
    return [text_of(line) for line in draw(Chart("", UNIT, y, drawn), *size, glyphs)]


def row_with(glyph, lines):
    (found,) = [line for line in lines[1:] if glyph in line]
    return found


@pytest.mark.parametrize("size", [(40, 10), (70, 17), (110, 29)])
@pytest.mark.parametrize(("risk", "label"), [(10, "10"), (1, "1"), (0.1, "0.1"), (0.01, "0.01"), (0, "≈0")])
def test_a_risk_is_drawn_on_the_row_of_its_tick(risk, label, size):
    assert row_with("●", rows(series("test", [5], [risk]), y=RISK, size=size)).split("┤")[0].strip() == label


def test_a_point_is_drawn_over_its_tick():
    lines = rows(series("data", [4], [5]), size=(60, 15))
    assert lines[-1][row_with("•", lines).index("•")] == "4"


def test_what_leaves_the_frame_is_marked_at_the_edge():
    lines = rows(series("test", [2, 8], [1e9, 1e-5]), y=RISK)
    assert "▲" in lines[1]
    assert "≈0" in row_with("▼", lines)
    assert "▲" in rows(series("fit", [0, 5, 10], [5, 1e12, 5]))[1]


def test_only_what_is_nearly_zero_goes_in_the_row_for_it():
    lines = rows(series("test", [2], [0.2]), series("floor", [0], [0.2]), y=Axis("risk", 0.5, 2, log=True))
    assert "≈0" not in row_with("▼", lines)
    assert "┄" not in "".join(lines[1:])
    assert sum("┤" in line for line in lines) >= 3


def test_risks_in_one_cell_both_show():
    assert "◉" in "".join(rows(series("train", [5], [1]), series("test", [5], [1.01]), y=RISK))


def test_a_curve_breaks_at_nan():
    line = row_with("*", rows(series("fit", [0, 3, 5, 7, 10], [5, 5, np.nan, 5, 5]), glyphs="ascii"))
    assert len(line.replace("|", " ").replace("+", " ").split()) in (2, 3)
    assert line[len(line) // 2] == " "


def test_a_crowd_of_points_does_not_bury_the_fit():
    x, y = np.random.default_rng(0).uniform(0, 10, (2, 100_000))
    assert "*" * 30 in "".join(rows(series("data", x, y), series("fit", [0, 10], [5, 5]), glyphs="ascii"))


def test_clipping_keeps_the_crossing_points():
    points, starts = clipped(np.array([[0.0, 10, 20], [5, 25, 5]]), 20, 10)
    np.testing.assert_allclose(points, [[0, 2.5, 17.5, 20], [5, 10, 10, 5]])
    assert starts.tolist() == [True, False, True, False]


@pytest.mark.parametrize("curve", [np.sin, np.abs, lambda x: np.sin(5 * x), lambda x: 1 / (1 + 25 * x**2)])
def test_thinning_moves_a_curve_by_less_than_a_braille_dot(curve):
    t = np.linspace(-2, 2, 257)
    points = np.array([16 * (t + 2), 8 + 3.5 * curve(t)])
    kept, _ = thinned(clipped(points, 64, 16))
    assert kept.shape[1] < 100
    along = np.linspace(0, kept.shape[1] - 1, 20_000)
    line = np.array([np.interp(along, np.arange(kept.shape[1]), side) for side in kept])
    distances = np.hypot(2 * (points[0][:, None] - line[0]), 4 * (points[1][:, None] - line[1]))
    assert distances.min(axis=1).max() < 1


def test_a_curve_that_wiggles_within_a_dot_keeps_its_outline():
    x = np.linspace(0, 30, 3000)
    kept, _ = thinned(clipped(np.array([x, 5 + x / 10 * np.sin(60 * x)]), 30, 10))
    assert kept.shape[1] < 130
    assert (kept[1].min(), kept[1].max()) == pytest.approx((2, 8), abs=0.1)


def test_every_role_has_its_own_glyph():
    """The classes and the hand are left out: they look like risks, which never share a chart with them.

    So is a contender, which is drawn in place of a rival.
    """
    roles = [role for role in get_args(Role) if role not in ("class0", "class1", "hand", "contender")]
    assert len({STYLES[role].unicode for role in roles}) == len(roles)


def test_a_grid_drops_whole_cells_and_says_so():
    grid = Grid("X", tuple(tuple(("123.456", "") for _ in range(9)) for _ in range(20)))
    lines = [text_of(line) for line in draw(grid, 30, 6, "braille")]
    assert {word for line in lines[1:] for word in line.split()} == {"123.456", "…"}


anything = st.floats(allow_nan=True, allow_infinity=True) | st.floats(-12, 12)
axes = st.builds(Axis, st.sampled_from(["", "x", "a long name"]), anything, anything, st.booleans()) | st.just(UNIT)


@st.composite
def any_series(choose):
    x, y, top = np.array(choose(st.lists(st.tuples(anything, anything, anything), max_size=12))).reshape(-1, 3).T
    return Series(choose(st.sampled_from(get_args(Role))), "label", x, y, top)


@settings(max_examples=400)
@given(
    axes,
    axes,
    st.lists(any_series(), max_size=3),
    st.integers(1, 220),
    st.integers(1, 70),
    st.sampled_from(["braille", "blocks", "ascii"]),
)
def test_no_data_axes_or_size_break_a_chart(x, y, drawn, width, height, glyphs):
    lines = draw(Chart("θ", x, y, tuple(drawn)), width, height, glyphs)
    assert [width_of(line) for line in lines] == [width] * height
    assert glyphs != "ascii" or all(text_of(line).isascii() for line in lines)


def test_the_quick_width_agrees_with_richs():
    simple = [character for character in map(chr, range(0x3000)) if is_simple(character)]
    assert [character for character in simple if cell_len(character) != 1] == []
    assert width_of([("漢 f̂ ⠒", "")]) == 6
