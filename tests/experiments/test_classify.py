from functools import partial

import numpy as np
import pytest

from tests.experiments.views import final

view_at = partial(final, "classify")


@pytest.mark.parametrize(("noise", "degree"), [(0, 0), (0.2, 3), (0.3, 12), (0.9, 2), (1, 30)])
def test_the_risks_are_those_of_the_drawn_rule(noise, degree):
    view, grid = view_at(n=80, noise=noise, degree=degree), np.linspace(-1, 1, 100_001)
    fit, truth = (next(one for one in view.picture.series if one.role == role) for role in ("band", "truth"))
    drawn = ~np.isnan(truth.x)
    says_one, is_one = np.interp(grid, fit.x, fit.top), np.interp(grid, truth.x[drawn], truth.y[drawn])
    assert view.metrics["train"] == np.mean(np.interp(view.x, fit.x, fit.top) != view.y)
    assert view.metrics["test"] == pytest.approx(np.mean(np.abs(says_one - is_one)), abs=2e-4)
    assert view.metrics["bayes"] == pytest.approx(np.mean(np.minimum(is_one, 1 - is_one)), abs=2e-4)


def test_coin_tosses_leave_every_rule_at_a_half():
    views = [view_at(noise=0.5, degree=degree) for degree in range(31)]
    assert {view.metrics["test"] for view in views} == {0.5}
    assert all("coin tosses" in view.coach for view in views)
