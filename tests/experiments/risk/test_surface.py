from functools import partial

import numpy as np
import pytest

from tests.experiments.views import final, series
from tutor.experiments.risk.surface import RISES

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
