import math

import numpy as np
import pytest

from tests.experiments.oracles import DENSE, SINE, curve, mean_square, sine_samples
from tests.experiments.views import final, series
from tutor.core.numbers import figure
from tutor.experiments import experiment_named


def test_the_summaries_are_those_of_200_refits():
    samples = list(sine_samples(range(4), 40))
    excess = np.array([mean_square(curve(x, y, 3) - SINE(DENSE)) for x, y in samples])
    low, median, high = np.percentile(excess, [10, 50, 90])
    train = np.median([mean_square(curve(x, y, 3, x) - y) for x, y in samples])
    view = final("spread", n=40)
    expected = {"low": low, "median": median, "high": high, "worst": excess.max(), "mean": excess.mean()}
    assert view.metrics == pytest.approx(expected | {"train": train, "test": median + 0.09}, rel=1e-4)
    band = series(view.risks, "band")
    assert (band.y[3], band.top[3]) == pytest.approx((low + 0.09, high + 0.09), rel=1e-4)
    assert f"from {figure(low)} to {figure(high)}" in view.coach


@pytest.mark.parametrize("degree", [1, 3, 6, 9])
def test_a_mean_is_given_only_where_samples_agree_on_it(degree):
    n = 2 * (degree + 1) ** 2
    means = [final("spread", n=n, degree=degree, seed=seed).metrics["mean"] for seed in range(8)]
    assert max(means) < 1.5 * min(means)
    assert math.isnan(final("spread", n=n - 1, degree=degree).metrics["mean"])


@pytest.mark.parametrize(
    ("n", "noise", "is_infinite"), [(2, 0.3, True), (7, 0.3, True), (8, 0.3, False), (7, 0, False)]
)
def test_the_coach_says_when_the_expectation_is_infinite(n, noise, is_infinite):
    assert ("infinite" in final("spread", n=n, noise=noise, degree=3).coach) == is_infinite


def test_an_interrupted_simulation_ends_on_the_same_numbers_and_is_then_kept():
    spread = experiment_named("spread")
    settings = {**spread.defaults(), "n": 500, "seed": 4321}
    assert next(spread.run(settings)).done < 1
    median = np.median([mean_square(curve(x, y, 3) - SINE(DENSE)) for x, y in sine_samples(range(4), 500, seed=4321)])
    assert spread.final(settings).metrics["median"] == pytest.approx(median, rel=1e-4)
    assert next(spread.run({**settings, "degree": 5})).done == 1
