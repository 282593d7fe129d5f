"""Stochastic descent against a plain loop, and its settled variance against the formula and a simulation."""

import math

import numpy as np
import pytest

from tutor.ml.topics.stochastic import settled_variance, stochastic_descent


def problem(columns, n=40):
    """Features that are orthonormal on the sample, y, and the least-squares θ."""
    luck = np.random.default_rng(1)
    x = luck.uniform(-1, 1, n)
    features = np.linalg.qr(np.vander(x, columns, increasing=True))[0] * n**0.5
    y = np.abs(x) + (1 + x) * luck.standard_normal(n)
    return features, y, np.linalg.lstsq(features, y)[0]


def test_each_step_goes_down_the_gradient_of_its_batch():
    features, y, _ = problem(3)
    batches = np.random.default_rng(2).integers(40, size=(10, 4))
    theta = np.zeros(3)
    for rows in batches:
        theta -= 0.1 * np.mean([2 * (features[row] @ theta - y[row]) * features[row] for row in rows], axis=0)
    np.testing.assert_allclose(stochastic_descent(features, y, 0.1, batches)[-1], theta)


@pytest.mark.parametrize(("rate", "batch"), [(0.05, 1), (0.5, 4), (0.95, 100)])
def test_the_variance_of_a_constant_is_the_formula(rate, batch):
    features, y, _ = problem(1)
    expected = rate * y.var() / (batch * (1 - rate))
    assert settled_variance(features, y - y.mean(), rate, batch) == pytest.approx(expected)


@pytest.mark.parametrize(("columns", "rate", "batch"), [(1, 0.3, 2), (1, 0.8, 5), (3, 0.1, 1), (4, 0.4, 10)])
def test_a_long_run_has_that_variance(columns, rate, batch):
    features, y, best = problem(columns)
    thetas = stochastic_descent(features, y, rate, np.random.default_rng(3).integers(40, size=(30_000, batch)))
    simulated = np.sum((thetas[100:] - best) ** 2, axis=1).mean()
    assert settled_variance(features, y - features @ best, rate, batch) == pytest.approx(simulated, rel=0.06)


@pytest.mark.parametrize(("columns", "rate", "batch"), [(1, 1.0, 5), (4, 0.5, 1)])
def test_long_steps_never_settle(columns, rate, batch):
    features, y, best = problem(columns)
    assert settled_variance(features, y - features @ best, rate, batch) == math.inf
