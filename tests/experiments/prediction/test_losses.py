from functools import partial
from itertools import combinations

import numpy as np
import pytest

from tests.experiments.sweeps import about, least_squares, numbers_in, rounds_to, sweep, train_risk, truth_of
from tests.experiments.views import final, series
from tutor.ml.topics.skewed import expected_absolute_loss

POWERS = {"squared": 2, "absolute": 1}


view_at = partial(final, "losses")


@pytest.mark.parametrize("loss", POWERS)
@pytest.mark.parametrize(("n", "noise", "degree"), [(30, 1, 3), (12, 0, 2), (400, 0.05, 5), (3, 0.5, 5)])
def test_the_numbers_are_those_of_the_curve_that_is_drawn(loss, n, noise, degree):
    view = view_at(loss=loss, n=n, noise=noise, degree=degree, target="sine")
    curve = series(view.picture, "fit")
    fit, x = np.polynomial.Polynomial.fit(curve.x, curve.y, degree), np.linspace(-1, 1, 200_001)[1::2]
    offset = fit(x) - np.sin(np.pi * x)
    expected = offset**2 + noise**2 if loss == "squared" else expected_absolute_loss(offset, noise)
    assert view.metrics["test"] == pytest.approx(expected.mean(), rel=1e-4)
    assert view.metrics["shift"] == pytest.approx(offset.mean(), abs=1e-7)
    assert view.metrics["train"] == pytest.approx(np.mean(np.abs(fit(view.x) - view.y) ** POWERS[loss]), abs=1e-10)
    assert view.metrics["below"] == np.mean(view.y < fit(view.x) - 1e-9)


@pytest.mark.parametrize(("loss", "bottom"), [("squared", 0), ("absolute", np.log(2) - 1)])
def test_along_the_shift_the_risks_are_those_of_the_fit_raised_or_lowered(loss, bottom):
    view = view_at(chart="shift", loss=loss, n=2000, noise=1)
    curve = series(view.picture, "fit")
    train = series(view.risks, "train")
    test = series(view.risks, "test")
    guesses = np.interp(view.x, curve.x, curve.y) + train.x[:, None] - view.metrics["shift"]
    assert train.y == pytest.approx(np.mean(np.abs(guesses - view.y) ** POWERS[loss], axis=1))
    assert test.value_at(view.risks.present) == pytest.approx(view.metrics["test"])
    assert test.x[test.y.argmin()] == pytest.approx(bottom, abs=0.05)


def test_squared_loss_finds_the_mean_and_absolute_loss_the_median():
    squared, absolute = (view_at(n=2000, noise=2, loss=loss) for loss in POWERS)
    assert squared.metrics["train"] == pytest.approx(np.polyfit(squared.x, squared.y, 1, full=True)[1][0] / 2000)
    assert (squared.metrics["floor"], absolute.metrics["floor"]) == pytest.approx((4, 2 * np.log(2)))
    assert (squared.metrics["shift"], absolute.metrics["shift"]) == pytest.approx((0, -0.614), abs=0.12)
    assert (squared.metrics["below"], absolute.metrics["below"]) == pytest.approx((1 - np.exp(-1), 0.5), abs=0.02)
    for view, aim in ((squared, "mean"), (absolute, "median")):
        said = float(view.coach.split()[-4])
        assert aim in view.coach
        assert said == pytest.approx(view.metrics["test"] - view.metrics["floor"], rel=0.05)


@pytest.mark.parametrize("loss", POWERS)
def test_exact_fits_have_no_risk(loss):
    for degree in range(1, 6):
        clean = view_at(loss=loss, noise=0, degree=degree)
        assert [clean.metrics[name] for name in ("train", "test", "floor")] == [0, 0, 0]
        assert "floor is 0" in clean.coach
        few = view_at(loss=loss, n=degree + 1, degree=degree)
        assert few.metrics["train"] == 0
        assert "every point" in few.coach


def least_absolute_risk(x, y, degree):
    """Some best fit passes through degree + 1 of the points, so try every choice of them."""
    if degree >= x.size:
        return 0
    design = np.polynomial.legendre.legvander(x, degree)
    anchors = np.array(list(combinations(range(x.size), degree + 1)))
    fits = np.linalg.solve(design[anchors], y[anchors, None])[..., 0]
    return np.abs(fits @ design.T - y).mean(axis=1).min()


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("losses", n=range(1, 13)):
        noise = settings["noise"]
        degree = settings["degree"]
        curve = series(view.picture, "fit")
        x = np.linspace(-1, 1, 20_001)[1::2]
        offsets = least_squares(curve.x, curve.y, degree)(x) - truth_of(settings)(x)
        if settings["loss"] == "squared":
            train = train_risk(least_squares(view.x, view.y, degree), view.x, view.y)
            test = np.mean(offsets**2) + noise**2
            floor = noise**2
        else:
            train = least_absolute_risk(view.x, view.y, degree)
            test = expected_absolute_loss(offsets, noise).mean()
            floor = expected_absolute_loss(np.linspace(-1, 1, 2001), noise).min()
        assert [view.metrics[name] for name in ("train", "test", "floor")] == about([train, test, floor]), settings
        if "every point" in view.coach:
            assert train == about(0), settings
        elif "no noise" in view.coach:
            assert floor == 0, settings
        else:
            assert rounds_to(view.metrics["test"] - view.metrics["floor"], *numbers_in(view.coach)), settings
