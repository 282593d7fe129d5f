import math

import numpy as np
import pytest

from tests.experiments.oracles import DENSE, SINE, curve, mean_square, sine_samples
from tests.experiments.views import final, series
from tutor.experiments import experiment_named
from tutor.ml.evaluation.learning_curve import has_steady_mean, rate_constant
from tutor.ml.worlds.targets import TARGETS


def test_the_mean_is_steady_everywhere_in_range():
    n, _, degree, *_ = experiment_named("learning-curve").knobs
    assert has_steady_mean(n.stops[0], degree.stops[-1])
    means = [final("learning-curve", n=100, degree=degree.stops[-1], seed=seed).metrics["excess"] for seed in range(5)]
    assert max(means) < 1.15 * min(means)


def test_the_means_match_refits_with_the_noise_really_drawn():
    samples = list(sine_samples([0], 100, count=2000, noise=0.5))
    metrics = final("learning-curve", n=100, noise=0.5, degree=3).metrics
    excess = np.mean([mean_square(curve(x, y, 3, DENSE[5::10]) - SINE(DENSE[5::10])) for x, y in samples])
    assert metrics["excess"] == pytest.approx(excess, rel=0.04)
    assert metrics["train"] == pytest.approx(
        np.mean([mean_square(curve(x, y, 3, x) - y) for x, y in samples]), rel=0.01
    )


@pytest.mark.parametrize("degree", [3, 6])
def test_the_right_model_costs_the_noise_variance_per_coefficient(degree):
    line = series(final("learning-curve", target="cubic", noise=0.5, degree=degree).picture, "excess")
    assert (line.y * line.x)[line.x >= 1000] == pytest.approx(0.25 * (degree + 1), rel=0.04)


def test_a_line_on_the_sine_stalls():
    view = final("learning-curve", n=10_000, degree=1)
    assert view.metrics["test"] == pytest.approx(0.09 + 0.196, abs=3e-4)
    assert view.metrics["needed"] == math.inf
    assert view.coach.startswith("No n is enough")


def test_the_rate_constant_is_that_of_the_simulation_for_a_wrong_class_too():
    runs = [final("learning-curve", n=200, degree=1, seed=seed).metrics["estimation"] for seed in range(10)]
    assert 200 * np.mean(runs) == pytest.approx(rate_constant(TARGETS["sine"], 0.3, 1), rel=0.1)


@pytest.mark.parametrize("target", ["sine", "step", "runge"])
def test_the_mean_training_risk_is_below_the_mean_test_risk(target):
    risks = final("learning-curve", target=target, noise=0.0, degree=2).risks
    assert np.all(series(risks, "train").y < series(risks, "test").y)


@pytest.mark.parametrize(("epsilon", "needed"), [(0.1, 100), (0.002, 2000), (5e-4, 8000), (1e-4, 40_000)])
def test_the_sample_complexity_is_found_on_the_chart_and_off_it(epsilon, needed):
    settings = {"target": "cubic", "noise": 1.0, "epsilon": epsilon}
    assert final("learning-curve", **settings).metrics["needed"] == pytest.approx(needed, rel=0.03)
    assert ("within ε" in final("learning-curve", n=4000, **settings).coach) == (needed < 4000)


@pytest.mark.parametrize(
    ("settings", "words", "needed"),
    [
        ({"target": "cubic", "noise": 0.0, "epsilon": 0.0}, "exact", 100),
        ({"target": "cubic", "epsilon": 0.0}, "towards 0", math.inf),
        ({"target": "cubic", "epsilon": 5e-324}, "above ε", math.inf),
        ({"epsilon": 0.0}, "0.0044", math.inf),
    ],
)
def test_a_tolerance_of_nothing_or_nearly_nothing(settings, words, needed):
    view = final("learning-curve", **settings)
    assert words in view.coach
    assert view.metrics["needed"] == needed
