import math

import numpy as np
import pytest

from tests.experiments.oracles import DENSE, SINE, curve, mean_square, sine_samples
from tests.experiments.sweeps import (
    about,
    least_squares,
    numbers_in,
    rounds_to,
    squared_distance,
    sweep,
    truth_of,
)
from tests.experiments.views import final, series
from tutor.core.numbers import figure
from tutor.experiments import experiment_named
from tutor.experiments.batches import samples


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


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("spread", count=12, n=range(2, 41)):
        world = (settings["n"], settings["noise"], settings["target"], settings["seed"])
        drawn = [sample for batch in range(4) for sample in zip(*samples(batch, *world), strict=True)]
        fits = [least_squares(x, y, settings["degree"]) for x, y in drawn]
        excess = [squared_distance(fit, truth_of(settings)) for fit in fits]
        low, median, high = np.percentile(excess, [10, 50, 90])
        said = [view.metrics[name] for name in ("low", "median", "high", "test")]
        assert said == about([low, median, high, median + settings["noise"] ** 2]), settings
        if "middle 80%" in view.coach:
            assert all(map(rounds_to, (80, low, high), numbers_in(view.coach))), settings
        elif "exactly" in view.coach:
            assert high == about(0), settings


def test_rounding_error_on_clustered_samples_is_no_excess_risk():
    view = final("spread", n=11, degree=10, noise=0.0, target="cubic")
    assert view.metrics["worst"] == 0
    assert "exactly" in view.coach
