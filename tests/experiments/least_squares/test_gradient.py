from functools import partial

import numpy as np
import pytest

from tests.experiments.sweeps import numbers_in, rounds_to, squared_distance, sweep, train_risk, truth_of
from tests.experiments.views import final, series

view_at = partial(final, "gradient")


@pytest.mark.parametrize(("degree", "j"), [(0, 3), (1, 0), (1, 1), (4, 3)])
def test_the_derivatives_are_those_of_the_training_risk_and_the_coach_points_downhill(degree, j):
    for theta in (-3.0, 3.0):
        low, here, high = (view_at(degree=degree, j=j, theta=theta + step) for step in (-0.05, 0, 0.05))
        a, b, c = (view.metrics["train"] for view in (low, here, high))
        assert here.metrics["derivative"] == pytest.approx((c - a) / 0.1)
        assert here.metrics["curvature"] == pytest.approx((a - 2 * b + c) / 0.05**2)
        assert ("raise" in here.coach, "lower" in here.coach) == (c < a, a < c)


def test_the_whole_gradient_vanishes_at_the_least_squares_fit():
    start = view_at(degree=3)
    best = np.polyfit(start.x, start.y, 3)[-2]
    view = view_at(degree=3, theta=best)
    expected = final("fit", n=12, degree=3).metrics
    assert start.metrics["best_theta"] == pytest.approx(best)
    assert view.metrics["gradient"] == 0
    assert "(0.00, 0.00, 0.00, 0.00): level" in view.coach
    assert [view.metrics[risk] for risk in ("train", "test")] == pytest.approx([expected["train"], expected["test"]])


def test_the_test_risk_of_a_line_has_its_closed_form():
    view = view_at(target="line", theta=2.0)
    intercept = np.polyfit(view.x, view.y, 1)[1]
    assert view.metrics["test"] == pytest.approx((intercept - 0.2) ** 2 + (2 - 0.8) ** 2 / 3 + 0.3**2)


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("gradient"):
        j = min(settings["j"], settings["degree"])
        design = view.x[:, None] ** np.arange(settings["degree"] + 1)
        best = np.linalg.lstsq(design, view.y, rcond=1e-15)[0]
        theta = np.where(np.arange(best.size) == j, settings["theta"], best)
        gradient = -2 / view.x.size * design.T @ (view.y - design @ theta)
        predictor = np.polynomial.Polynomial(theta)
        expected = {
            "train": train_risk(predictor, view.x, view.y),
            "test": squared_distance(predictor, truth_of(settings)) + settings["noise"] ** 2,
            "derivative": gradient[j],
            "gradient": np.linalg.norm(gradient),
            "curvature": 2 * np.mean(design[:, j] ** 2),
            "best_theta": best[j],
        }
        assert {name: view.metrics[name] for name in expected} == pytest.approx(expected, rel=1e-5, abs=1e-9), settings
        assert all(map(rounds_to, gradient, numbers_in(view.coach))), settings
        if "level" in view.coach:
            assert np.abs(gradient).max() < 0.005, settings
        else:
            assert ("raise" if best[j] > settings["theta"] else "lower") in view.coach, settings


def test_a_tiny_derivative_keeps_its_sign():
    seed = next(seed for seed in range(999) if 0.03 < abs(view_at(n=1, seed=seed).x[0]) < 0.05)
    for theta in (-4.0, 4.0):
        view = view_at(n=1, degree=4, j=4, theta=theta, seed=seed)
        assert view.metrics["derivative"] == pytest.approx(2 * view.x[0] ** 8 * theta, rel=1e-3, abs=0)


@pytest.mark.parametrize("j", [0, 1, 3])
def test_the_curve_ends_where_its_handle_is_dragged(j):
    (handle,) = series(view_at(degree=3, j=j, theta=0.5).picture, "mark").handles
    (link,) = handle.links
    dragged = view_at(degree=3, j=j, theta=link.per_y * 1.25 + link.plus)
    assert series(dragged.picture, "fit").y[-1] == pytest.approx(1.25)
