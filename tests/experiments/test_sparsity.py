import numpy as np
import pytest

from tests.courses import BUNDLED, Learner, study_at
from tests.experiments.views import final, series


def test_the_lesson_prints_the_coefficients_of_the_sine_and_hides_the_fitted_ones():
    screen = Learner(study_at(BUNDLED, "sparsity/keep-just-two")).press("0").screen
    rows = [line.split()[:3] for line in screen.splitlines()]
    assert all(row in rows for row in (["1", "0.551", "?"], ["3", "-0.438", "?"], ["5", "0.066", "?"]))


@pytest.mark.parametrize("penalty", [0.001, 0.1, 1, 10])
def test_the_counts_are_those_of_the_table(penalty):
    view = final("sparsity", target="cubic", penalty=penalty, show="coefficients")
    cells = np.array([[text for text, _ in row] for row in view.picture.rows[1:]]).reshape(-1, 3)
    is_true, is_kept = (cells[:, 1:] != "0").T
    assert sorted(cells[is_true, 0]) == ["1", "3"]
    expected = {"kept": is_kept.sum(), "idle": (is_kept & ~is_true).sum(), "missed": (~is_kept & is_true).sum()}
    assert {name: view.metrics[name] for name in expected} == expected


@pytest.mark.parametrize("method", ["lasso", "ridge"])
@pytest.mark.parametrize("penalty", [0.01, 0.5, 3])
def test_the_mark_is_at_the_bottom_of_the_total(method, penalty):
    picture = final("sparsity", method=method, penalty=penalty, show="total").picture
    total, mark = series(picture, "fit"), series(picture, "mark")
    assert mark.x[0] == pytest.approx(total.x[total.y.argmin()], abs=0.01)
    assert total.y.min() - 1e-3 < mark.y[0] <= total.y.min() + 1e-12


def test_both_sets_of_paths_start_at_least_squares_and_only_the_lassos_end_at_0():
    lines = final("sparsity", degree=4, show="paths").picture.series
    lasso, ridge = (np.array([line.y for line in lines if line.label == name]) for name in ("lasso", "ridge"))
    assert lasso[:, 0] == pytest.approx(ridge[:, 0], abs=1e-3)
    assert not lasso[:, -1].any()
    assert ridge.all()


@pytest.mark.parametrize("degree", [14, 15, 20])
@pytest.mark.parametrize("method", ["lasso", "ridge"])
def test_the_whole_table_fits_the_smallest_screen(degree, method):
    study = study_at(BUNDLED, "sparsity/is-the-lasso-better-then", degree=degree, method=method)
    lines = Learner(study).press().screen.splitlines()
    assert not any("…" in line for line in lines)
    assert str(degree) in [word for line in lines[9:19] for word in line[:40].split()]


def test_short_numbers_are_those_of_the_long_table():
    def true_column(degree):
        rows = final("sparsity", degree=degree, show="coefficients").picture.rows[1:]
        return [row[1][0] for row in rows[:5]]

    assert true_column(14) == ["0.551", "0", "-0.438", "0", "0.066"]
    assert true_column(20) == [".55", "0", "-.44", "0", ".07"]
