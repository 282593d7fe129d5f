import numpy as np
import pytest

from tests.experiments.views import final, series


def test_two_of_ten_and_seven_of_ten():
    view = final("two-groups", seed=13)
    assert (view.metrics["ones_at_0"], view.metrics["ones_at_1"]) == (2, 7)
    assert (view.metrics["intercept"], view.metrics["slope"]) == pytest.approx((-1.386294, 2.233592), abs=5e-6)
    assert view.metrics["test"] == pytest.approx(view.metrics["lowest"])  # those shares are the true chances


@pytest.mark.parametrize("n", [21, 200])
def test_the_fit_passes_through_each_groups_share(n):
    view = final("two-groups", n=n, noise=0.1)
    fit = series(view.picture, "fit")
    shares = [view.y[view.x == group].mean() for group in (0, 1)]
    assert np.interp([0, 1], fit.x, fit.y) == pytest.approx(shares, abs=1e-5)
    assert series(view.picture, "mark").y == pytest.approx(shares)


def test_the_coach_says_when_a_group_has_one_label():
    view = final("two-groups", seed=4)
    assert view.metrics["ones_at_0"] == 0
    assert "one label only" in view.coach
