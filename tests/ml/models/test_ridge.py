import mpmath
import numpy as np
import pytest

from tutor.ml.models.ridge import RidgePath
from tutor.ml.sample import Sample
from tutor.ml.worlds.line import draw


def ridge_path(x, y, degree, penalties):
    return RidgePath(Sample(x[:, None], y), tuple(penalties), degree)


def exact_ridge(x, y, degree, charge):
    """The coefficients and the trace of the hat matrix, from (XᵀX + charge·D) θ = Xᵀy."""
    with mpmath.workdps(50):
        design = mpmath.matrix([[mpmath.mpf(value) ** power for power in range(degree + 1)] for value in x])
        solver = (design.T * design + charge * mpmath.diag([0] + [1] * degree)) ** -1 * design.T
        hat = design * solver
        theta = solver * mpmath.matrix(y.tolist())
        return np.array([float(value) for value in theta]), float(sum(hat[i, i] for i in range(x.size)))


@pytest.mark.parametrize(("n", "degree"), [(5, 0), (5, 20), (15, 12), (15, 20), (40, 3)])
@pytest.mark.parametrize("penalty", [1e-8, 1e-3, 100])
def test_it_solves_the_penalised_equations(n, degree, penalty):
    x, y = draw(n, n)
    theta, freedom = exact_ridge(x, y, degree, n * penalty)
    path = ridge_path(x, y, degree, np.array([penalty]))
    assert path.coefficients[0] == pytest.approx(theta, abs=1e-9 * np.abs(theta).max())
    assert path.metrics(0)["freedom"] == pytest.approx(freedom, rel=1e-9)
    assert path.training_risks()[0] == pytest.approx(np.mean((np.polyval(theta[::-1], x) - y) ** 2), rel=1e-6)


@pytest.mark.parametrize(("n", "degree", "penalty"), [(5, 12, 1e-8), (9, 6, 1e-3), (9, 0, 1)])
def test_leave_one_out_drops_one_term_and_changes_nothing_else(n, degree, penalty):
    x, y = draw(2, n)
    fits = [exact_ridge(np.delete(x, i), np.delete(y, i), degree, n * penalty)[0] for i in range(n)]
    errors = [np.polyval(theta[::-1], x[i]) - y[i] for i, theta in enumerate(fits)]
    estimate = np.mean((ridge_path(x, y, degree, np.array([penalty])).without_own_term()[0] - y) ** 2)
    assert estimate == pytest.approx(np.mean(np.square(errors)), rel=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_a_larger_penalty_trains_worse_with_less_norm_and_less_freedom(seed):
    path = ridge_path(*draw(seed, 15), 12, np.logspace(-8, 2, 31))
    assert (np.diff(path.training_risks()) > 0).all()
    assert (np.diff(np.linalg.norm(path.coefficients[:, 1:], axis=1)) < 0).all()
    assert (np.diff([path.metrics(index)["freedom"] for index in range(31)]) < 0).all()
