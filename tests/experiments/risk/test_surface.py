from functools import partial

import numpy as np
import pytest

from tests.experiments.sweeps import (
    about,
    best_polynomial,
    least_squares,
    numbers_in,
    rounds_to,
    squared_distance,
    sweep,
    train_risk,
    truth_of,
)
from tests.experiments.views import final, series
from tutor.experiments.bowl_map import RISES

view_at = partial(final, "surface")


def points(view, role):
    drawn = series(view.picture, role)
    return np.array([drawn.x, drawn.y])[:, ~np.isnan(drawn.x)]


def sine_risk(slope, intercept, noise):
    return slope**2 / 3 - 2 * slope / np.pi + intercept**2 + 0.5 + noise**2


@pytest.mark.parametrize("n", [2, 8, 500])
def test_the_training_risk_is_level_along_each_contour(n):
    view = view_at(n=n, map="train")
    slopes, intercepts = points(view, "ghost")
    risks = np.mean((slopes[:, None] * view.x + intercepts[:, None] - view.y) ** 2, axis=1)
    assert risks - view.metrics["train"] == pytest.approx(np.repeat(RISES, risks.size // RISES.size))
    line = np.polyfit(view.x, view.y, 1)
    assert points(view, "train").ravel() == pytest.approx(line)
    assert view.metrics["apart"] == pytest.approx(np.hypot(line[0] - 3 / np.pi, line[1]))


def test_the_test_risk_is_level_along_each_contour():
    view = view_at(map="test", noise=0.5, slope=2, intercept=-0.3)
    risks, lowest = sine_risk(*points(view, "ghost"), 0.5), sine_risk(3 / np.pi, 0, 0.5)
    assert risks - lowest == pytest.approx(np.repeat(RISES, risks.size // RISES.size))
    assert points(view, "test").ravel() == pytest.approx([3 / np.pi, 0])
    assert points(view, "mark").ravel().tolist() == [2, -0.3]
    assert view.metrics["your_test"] == pytest.approx(sine_risk(2, -0.3, 0.5))
    assert float(view.coach.split()[5]) == pytest.approx(view.metrics["your_test"] - lowest, rel=0.05)


def test_one_point_makes_a_trough_with_straight_sides():
    view = view_at(n=1)
    slopes, intercepts = points(view, "ghost")
    in_frame = np.abs(slopes) < 100
    risks = (slopes[in_frame] * view.x + intercepts[in_frame] - view.y) ** 2
    assert risks == pytest.approx(np.repeat(RISES, 2))


def test_the_coach_knows_when_the_bottom_is_reached():
    assert view_at(map="test", slope=1, intercept=0).coach.startswith("No line")
    assert not view_at(map="test", slope=1, intercept=0.1).coach.startswith("No line")


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("surface"):
        truth = truth_of(settings)
        yours = np.polynomial.Polynomial([settings["intercept"], settings["slope"]])
        fit = least_squares(view.x, view.y, 1)
        best = best_polynomial(truth, 1)
        risks = {
            "training": [train_risk(line, view.x, view.y) for line in (yours, fit)],
            "test": [squared_distance(line, truth) + settings["noise"] ** 2 for line in (yours, best)],
        }
        said = [view.metrics[name] for name in ("your_train", "your_test", "fit_intercept", "fit_slope", "apart")]
        expected = [risks["training"][0], risks["test"][0], *fit.coef, np.linalg.norm(fit.coef - best.coef)]
        assert said == about(expected), settings
        own, lowest = risks["training" if "training" in view.coach else "test"]
        if view.coach.startswith("No line"):
            assert lowest >= 0.99 * own - 1e-12, settings
        else:
            assert rounds_to(own - lowest, *numbers_in(view.coach)), settings


def test_an_exact_fit_is_no_distance_from_the_best_line():
    assert view_at(target="line", noise=0.0).metrics["apart"] == 0


@pytest.mark.parametrize(("end", "heights"), [(0, [0.3, 1.2]), (1, [-0.8, 0.3])])
def test_dragging_one_end_of_your_line_leaves_the_other(end, heights):
    handle = series(view_at(map="off", slope=1.0, intercept=0.2).picture, "mark").handles[end]
    knobs = {link.knob: link.per_y * 0.3 + link.plus for link in handle.links}
    assert series(view_at(map="off", **knobs).picture, "contender").y[[0, -1]] == pytest.approx(heights)
