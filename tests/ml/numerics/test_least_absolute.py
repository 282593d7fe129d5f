from itertools import combinations

import numpy as np
import pytest

from tutor.ml.numerics.least_absolute import least_absolute


def powers(x, k):
    return np.vander(x, k, increasing=True).T


@pytest.mark.parametrize("n", [5, 6, 9, 12])
@pytest.mark.parametrize("seed", range(4))
def test_no_curve_through_any_of_the_points_does_better(n, seed):
    rng = np.random.default_rng([seed, n])
    x, y = rng.uniform(-1, 1, n), rng.standard_exponential(n)
    basis = powers(x, 5)
    for k, fit in enumerate(least_absolute(basis, y), start=1):
        anchors = np.array(list(combinations(range(n), k)))
        candidates = np.linalg.solve(basis[:k].T[anchors], y[anchors, None])[..., 0]
        assert not fit[k:].any()
        assert np.abs(y - fit @ basis).sum() == pytest.approx(np.abs(y - candidates @ basis[:k]).sum(1).min(), abs=1e-9)


@pytest.mark.parametrize("noise", [0, 1])
@pytest.mark.parametrize("seed", range(5))
def test_a_large_fit_has_zero_among_its_subgradients(seed, noise):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, 2000)
    y, basis = np.sin(np.pi * x) + noise * rng.standard_exponential(x.size), powers(x, 6)
    for k, fit in enumerate(least_absolute(basis, y), start=1):
        miss = y - fit @ basis
        anchors, others = np.split(np.argsort(np.abs(miss)), [k])
        balance = np.linalg.solve(basis[:k, anchors], basis[:k, others] @ np.sign(miss[others]))
        assert np.abs(miss[anchors]).max() < 1e-12
        assert np.abs(balance).max() <= 1 + 1e-6


def test_the_constant_is_the_median_and_a_line_ignores_a_wild_point():
    x = np.linspace(-1, 1, 9)
    y = 2 * x + 1 + np.random.default_rng(0).normal(0, 1e-6, 9)
    y[3] = 1000
    constant, line = least_absolute(powers(x, 2), y)
    assert constant[0] == pytest.approx(np.median(y))
    assert line == pytest.approx([1, 2], abs=1e-5)
