from functools import partial

import numpy as np
import pytest

from tests.experiments.sweeps import about, least_squares, numbers_in, rounds_to, sweep, train_risk
from tests.experiments.views import final
from tutor.experiments.editable import OF_A_CURVE, OF_THE_POINTS

view_at = partial(final, "salary")


def exact_risk(predictor, noise):
    squared_miss = (predictor - np.polynomial.Polynomial([30, 8])) ** 2
    return squared_miss.integ()(10) / 10 + noise**2


@pytest.mark.parametrize("degree", [0, 1, 4])
def test_both_predictors_are_scored_in_pay_and_years(degree):
    view = view_at(degree=degree, noise=9, slope=6.5, intercept=44)
    fit = np.polynomial.Polynomial.fit(view.x, view.y, degree).convert()
    yours, (slope, intercept) = np.polynomial.Polynomial([44, 6.5]), np.polyfit(view.x, view.y, 1)
    own = {name: value for name, value in view.metrics.items() if name not in OF_THE_POINTS | OF_A_CURVE}
    assert own == pytest.approx(
        {
            "train": np.mean((fit(view.x) - view.y) ** 2),
            "test": exact_risk(fit, 9),
            "your_train": np.mean((yours(view.x) - view.y) ** 2),
            "your_test": exact_risk(yours, 9),
            "fit_slope": slope,
            "fit_intercept": intercept,
        }
    )
    lowest = np.mean((slope * view.x + intercept - view.y) ** 2)
    assert float(view.coach.split()[5]) == pytest.approx(view.metrics["your_train"] - lowest, rel=0.05)


def test_without_noise_the_true_line_is_perfect():
    view = view_at(noise=0, slope=8, intercept=30)
    assert view.y == pytest.approx(30 + 8 * view.x)
    assert (view.metrics["your_train"], view.metrics["your_test"]) == (0, 0)
    assert view.coach.startswith("No line")


def test_the_picture_says_that_the_data_are_simulated():
    assert "simulated" in view_at().picture.series[0].label


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("salary"):
        yours = np.polynomial.Polynomial([settings["intercept"], settings["slope"]])
        lowest = train_risk(least_squares(view.x / 5 - 1, view.y, 1), view.x / 5 - 1, view.y)
        your_train = train_risk(yours, view.x, view.y)
        assert view.metrics["your_train"] == about(your_train), settings
        assert view.metrics["your_test"] == about(exact_risk(yours, settings["noise"])), settings
        fit = np.polynomial.Polynomial([view.metrics["fit_intercept"], view.metrics["fit_slope"]])
        assert train_risk(fit, view.x, view.y) == about(lowest), settings
        if view.coach.startswith("No line"):
            assert lowest >= 0.99 * your_train - 1e-12, settings
        else:
            assert rounds_to(your_train - lowest, *numbers_in(view.coach)), settings
