from functools import partial

import numpy as np
import pytest
from numpy.polynomial import Legendre

from tests.experiments.views import final, series

view_at = partial(final, "double-descent")


def test_the_medians_are_the_reference_values_and_those_of_the_lesson():
    curves = [view_at(seed=seed).risks.series[1] for seed in range(600)]
    medians = dict(zip(curves[0].x, np.median([curve.y for curve in curves], axis=0) - 0.3**2, strict=True))
    assert [medians[3], medians[100], medians[300]] == pytest.approx([0.026, 0.135, 0.074], rel=0.15)
    assert 5e12 < medians[19] < 8e13


@pytest.mark.parametrize("n", [3, 10, 20, 30])
@pytest.mark.parametrize("target", ["sine", "step"])
def test_up_to_degree_30_it_agrees_with_the_default_experiment(n, target):
    for degree in range(1, 31):
        settings = {"n": n, "degree": degree, "target": target, "seed": 3}
        here, there = view_at(**settings).metrics, final("fit", **settings).metrics
        assert [here["train"], here["test"]] == pytest.approx([there["train"], there["test"]], rel=1e-6)


@pytest.mark.parametrize("degree", [77, 300])
def test_the_risk_is_exact_at_high_degrees(degree):
    seen = view_at(degree=degree, target="line")
    theta = np.linalg.pinv(np.polynomial.legendre.legvander(seen.x, degree)) @ seen.y
    miss = (Legendre(theta) - Legendre([0.2, 0.8])).coef
    assert seen.metrics["excess"] == pytest.approx(np.sum(miss**2 / (2 * np.arange(degree + 1) + 1)), rel=1e-9)
    assert seen.metrics["norm"] == pytest.approx(np.linalg.norm(theta), rel=1e-9)


def test_the_coach_names_the_regime_and_the_best_degree_below_n():
    assert view_at(degree=18).metrics["train"] > 0 == view_at(degree=19).metrics["train"]
    assert "19 coefficients are too few" in view_at(degree=18).coach
    assert "threshold: exactly one" in view_at(degree=19).coach
    best = min(range(1, 20), key=lambda degree: view_at(degree=degree).metrics["test"])
    assert f"degrees below n, {best} is best:" in view_at(degree=20).coach


@pytest.mark.parametrize("seed", range(1, 13))
def test_the_best_degree_below_n_may_be_a_constant(seed):
    settings = {"n": 5, "noise": 1.0, "seed": seed}
    tests = [final("fit", degree=degree, **settings).metrics["test"] for degree in range(5)]
    seen = view_at(degree=30, **settings)
    assert seen.metrics["best_degree"] == np.argmin(tests)
    assert seen.metrics["best_test"] == pytest.approx(min(tests))
    assert ("a constant is best" in seen.coach) == (np.argmin(tests) == 0)


@pytest.mark.parametrize("degree", [1, 3, 100, 300])
def test_bias_and_variance_agree_with_the_pseudo_inverse(degree):
    seen = view_at(degree=degree, target="line", noise=0.5, show="parts")
    smoother = np.linalg.pinv(np.polynomial.legendre.legvander(seen.x, degree))
    mean_squares = 1 / (2 * np.arange(degree + 1) + 1)
    miss = smoother @ (0.2 + 0.8 * seen.x)
    miss[:2] -= [0.2, 0.8]
    expected = {"bias": miss**2 @ mean_squares, "variance": 0.5**2 * np.sum(smoother.T**2 @ mean_squares)}
    assert seen.metrics["bias2"] == pytest.approx(expected["bias"], rel=1e-8)
    assert seen.metrics["variance"] == pytest.approx(expected["variance"], rel=1e-8)
    for role, value in expected.items():
        drawn = series(seen.picture, role)
        assert drawn.y[drawn.x == degree] == pytest.approx([value], rel=1e-8)
