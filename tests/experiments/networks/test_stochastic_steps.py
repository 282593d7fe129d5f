"""The panel's stochastic steps, against the formula and a dense solver."""

import numpy as np
import pytest

from tests.experiments.sweeps import least_squares, train_risk
from tests.experiments.views import final, series
from tutor.core.errors import TutorError


def test_a_constant_settles_at_the_derived_variance():
    view = final("stochastic-steps", degree=0, n=200, noise=1.0, rate=0.25, batch=10)
    assert view.metrics["least"] == pytest.approx(view.y.var())
    assert view.metrics["variance"] == pytest.approx(0.25 * view.y.var() / (10 * 0.75))


def test_the_risks_are_those_of_the_curve_that_is_drawn():
    view = final("stochastic-steps", degree=4, steps=7)
    drawn = series(view.picture, "fit")
    fit = least_squares(drawn.x, drawn.y, 4)
    x = (np.arange(20_000) + 0.5) / 10_000 - 1
    assert view.metrics["train"] == pytest.approx(train_risk(fit, view.x, view.y))
    assert view.metrics["test"] == pytest.approx(0.09 + train_risk(fit, x, np.sin(np.pi * x)))
    assert view.metrics["least"] == pytest.approx(train_risk(least_squares(view.x, view.y, 4), view.x, view.y))


def test_more_steps_extend_the_same_trace():
    short, long = (final("stochastic-steps", degree=0, show="trace", steps=steps) for steps in (20, 100))
    trace = series(long.picture, "fit").y
    np.testing.assert_array_equal(series(short.picture, "fit").y, trace[:21])
    assert long.metrics["jitter"] == pytest.approx(np.mean((trace[50:] - long.y.mean()) ** 2) ** 0.5)


def test_nothing_jumps_where_the_best_fit_matches_every_point():
    view = final("stochastic-steps", degree=1, target="line", noise=0.0)
    assert view.metrics["variance"] == 0
    assert view.metrics["train"] < 1e-15


def test_classes_are_refused():
    with pytest.raises(TutorError, match="two classes"):
        final("stochastic-steps", target="circle")
