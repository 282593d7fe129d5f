import itertools
from functools import partial

import mpmath
import numpy as np
import pytest

from tests.experiments.sweeps import about, sweep
from tests.experiments.views import final
from tutor.ml.worlds.line import GRID
from tutor.render.charts import draw

view_at = partial(final, "design-matrix")


def numbers(view):
    return [[text for text, _ in row if text != "│"] for row in view.picture.rows[1:]]


def test_the_tables_hold_the_design_matrix_and_the_normal_equations():
    view = view_at(n=6, degree=3)
    design = view.x[:, None] ** np.arange(4)
    assert np.array(numbers(view), float) == pytest.approx(np.column_stack([design, view.y]), abs=0.005)
    equations = design.T @ np.column_stack([design, view.y]) / 6
    assert np.array(numbers(view_at(n=6, degree=3, show="XtX")), float) == pytest.approx(equations, abs=0.005)


def test_a_large_matrix_keeps_its_last_row_and_column():
    view = view_at(n=100, degree=6)
    *_, gap, last = numbers(view)
    assert gap[0] == "⋮"
    assert last == ["1", *(f"{view.x[-1] ** power:z.2f}" for power in (1, 2)), "…", *last[-2:]]
    assert list(map(float, last[-2:])) == pytest.approx([view.x[-1] ** 6, view.y[-1]], abs=0.005)


@pytest.mark.parametrize("glyphs", ["braille", "ascii"])
@pytest.mark.parametrize("show", ["X", "XtX"])
def test_every_cell_is_drawn_on_the_smallest_screen(show, glyphs):
    for n, degree in itertools.product((1, 8, 9, 1000), range(7)):
        view = view_at(n=n, degree=degree, show=show, noise=2.0)
        lines = ["".join(text for text, _ in line).split() for line in draw(view.picture, 38, 10, glyphs)]
        assert lines[len(view.picture.rows)][-1] == view.picture.rows[-1][-1][0]


@pytest.mark.parametrize("degree", range(7))
def test_rank_curvature_and_coach_agree_with_high_precision(degree):
    view = view_at(n=5, degree=degree)
    with mpmath.workdps(60):
        design = mpmath.matrix([[mpmath.mpf(x) ** power for power in range(degree + 1)] for x in view.x])
        curvatures = [float(value) for value in mpmath.eigsy(2 * design.T * design / 5, eigvals_only=True)]
    rank = sum(value > 1e-40 for value in curvatures)
    assert view.metrics["rank"] == rank
    assert view.metrics["flattest"] == pytest.approx(min(curvatures), rel=1e-6, abs=1e-40)
    assert ("singular" in view.coach) == (rank <= degree)
    assert ("more rows" in view.coach) == (view.metrics["train"] > 0)


def test_the_tied_curves_are_in_the_class_and_pass_through_every_point():
    view = view_at(n=5, degree=5, show="fits")
    tied = next(series for series in view.picture.series if series.label == "tied")
    for curve in tied.y.reshape(2, -1)[:, :-1]:
        assert np.polyval(np.polyfit(GRID, curve, 5), view.x) == pytest.approx(view.y)


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("design-matrix"):
        design = view.x[:, None] ** np.arange(settings["degree"] + 1)
        rows, columns = design.shape
        rank = np.linalg.matrix_rank(design)
        flattest = np.linalg.eigvalsh(2 / rows * design.T @ design)[0]
        assert [view.metrics[name] for name in ("columns", "rank", "flattest")] == about([columns, rank, flattest])
        said = [words in view.coach for words in ("singular", "square", "more rows")]
        assert said == [rank < columns, rank == rows == columns, rows > rank == columns], settings


def test_the_four_means_give_the_least_squares_line():
    view = view_at(n=9, degree=1, seed=4)
    x, y, xx, xy = (view.metrics[f"mean_{name}"] for name in ("x", "y", "xx", "xy"))
    slope = (xy - x * y) / (xx - x**2)
    assert [slope, y - slope * x] == pytest.approx(np.polyfit(view.x, view.y, 1))
