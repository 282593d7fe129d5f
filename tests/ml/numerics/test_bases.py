import mpmath
import numpy as np
import pytest

from tutor.ml.numerics.arnoldi import orthonormal_basis
from tutor.ml.numerics.bases import FAMILIES, shortest_coefficients
from tutor.ml.worlds.line import draw


def exact_features(basis, x, degree):
    x = mpmath.mpf(x)
    if basis == "powers":
        return [x**k for k in range(degree + 1)]
    values = [mpmath.mpf(1), x]
    for k in range(1, degree):
        values.append(((2 * k + 1) * x * values[k] - k * values[k - 1]) / (k + 1))
    return [value * mpmath.sqrt(2 * k + 1) for k, value in enumerate(values)] if basis == "rescaled" else values


@pytest.mark.parametrize("basis", FAMILIES)
@pytest.mark.parametrize(("seed", "n", "degree"), [(1, 3, 300), (1, 20, 7), (185, 20, 19), (98, 30, 31), (84, 20, 300)])
def test_the_coefficients_keep_nine_digits_on_the_wildest_samples(basis, seed, n, degree):
    x, y = draw(seed, n)
    with mpmath.workdps(90):
        design, target = mpmath.matrix([exact_features(basis, value, degree) for value in x]), mpmath.matrix(y.tolist())
        if degree < n:
            theta = mpmath.lu_solve(design.T * design, design.T * target)
        else:
            theta = design.T * mpmath.lu_solve(design * design.T, target)
    expected = np.array([float(value) for value in theta])
    q = orthonormal_basis(x, n - 1, np.empty(0)).on_sample
    found = shortest_coefficients(FAMILIES[basis].equations(x, q, 300), q @ y, degree)
    assert np.linalg.norm(found - expected) < 1e-9 * np.linalg.norm(expected)


@pytest.mark.parametrize("k", [0, 1, 2, 17, 300])
def test_each_family_is_what_its_name_says(k):
    x = np.array([-1, -0.3, 0.8, 1])
    legendre = np.array([float(mpmath.legendre(k, value)) for value in x])
    expected = {"legendre": legendre, "rescaled": np.sqrt(2 * k + 1) * legendre, "powers": x**k}
    for name, family in FAMILIES.items():
        assert family.values(x, 300)[k] == pytest.approx(expected[name], rel=1e-10)
