from functools import partial

import numpy as np
import pytest

from tests.experiments.views import final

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
