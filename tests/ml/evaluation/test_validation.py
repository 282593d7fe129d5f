import mpmath
import numpy as np
import pytest

from tutor.ml.evaluation.validation import fit_without, held_out_predictions
from tutor.ml.models.polynomial import Polynomial
from tutor.ml.numerics.line_path import leave_one_out_errors
from tutor.ml.sample import Sample
from tutor.ml.worlds.line import draw


def sample(seed, n):
    x, errors = draw(seed, n)
    return x, np.sin(np.pi * x) + 0.3 * errors


def held_out_errors(x, y, held, degree):
    path = fit_without(Polynomial(), Sample(x[:, None], y, is_on_line=True), tuple(range(degree + 1)), held)
    return y[held] - held_out_predictions(path)


def exact_errors(x, y, held, degree):
    with mpmath.workdps(80):
        rows = [[mpmath.mpf(value) ** power for power in range(degree + 1)] for value in x]
        kept, aside = (mpmath.matrix([rows[i] for i in np.flatnonzero(which)]) for which in (~held, held))
        theta = mpmath.lu_solve(kept.T * kept, kept.T * mpmath.matrix(y[~held].tolist()))
        return np.array([float(error) for error in mpmath.matrix(y[held].tolist()) - aside * theta])


@pytest.mark.parametrize("degree", [0, 3, 9])
def test_held_out_errors_are_those_of_a_fit_to_the_rest(degree):
    x, y = sample(1, 15)
    held = np.arange(15) % 3 == 0
    assert held_out_errors(x, y, held, 12)[degree] == pytest.approx(exact_errors(x, y, held, degree), rel=1e-9)


@pytest.mark.parametrize(("seed", "n", "degree"), [(1, 20, 0), (2, 20, 7), (3, 14, 12), (4, 14, 12), (5, 10, 8)])
def test_the_shortcut_equals_refitting_even_where_the_leverage_is_all_but_one(seed, n, degree):
    x, y = sample(seed, n)
    refitted = [exact_errors(x, y, np.arange(n) == point, degree)[0] for point in range(n)]
    assert leave_one_out_errors(x, y, 12)[degree] == pytest.approx(refitted, rel=1e-6)


def test_a_far_point_whose_leverage_rounds_to_one_is_refitted():
    x, y = sample(1, 14)
    x = np.append(x[:-1] / 10, 1.0)
    assert leave_one_out_errors(x, y, 10)[10, -1] == pytest.approx(exact_errors(x, y, x == 1, 10)[0], rel=1e-8)


def test_a_degree_that_the_kept_points_cannot_determine_has_no_errors():
    x, y = sample(1, 10)
    for errors, kept in ((held_out_errors(x, y, np.arange(10) < 3, 12), 7), (leave_one_out_errors(x, y, 12), 9)):
        assert np.isfinite(errors[:kept]).all()
        assert np.isnan(errors[kept:]).all()
