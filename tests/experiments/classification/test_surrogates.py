import numpy as np
import pytest

from tests.experiments.views import final, series


def test_the_zero_one_loss_leaves_the_starting_score_as_it_is():
    view = final("surrogates", loss="0-1", steps=200)
    assert series(view.picture, "fresh").x == pytest.approx((0.5 - 2 * view.x) * (2 * view.y - 1))
    assert np.ptp(series(view.risks, "test").y) == 0


@pytest.mark.parametrize("loss", ["log", "hinge", "squared"])
def test_the_points_drawn_left_of_zero_are_the_training_mistakes(loss):
    view = final("surrogates", loss=loss, noise=0.1, degree=2, steps=33)
    assert view.metrics["train"] == pytest.approx(np.mean(series(view.picture, "fresh").x < 0))
    assert view.metrics["bayes"] < view.metrics["test"] < 0.3


@pytest.mark.parametrize(("loss", "push"), [("0-1", 0), ("hinge", 0), ("log", 1 / (1 + np.e**2)), ("squared", -2)])
def test_the_push_on_a_point_that_is_well_on_its_own_side(loss, push):
    assert final("surrogates", loss=loss, margin=2.0).metrics["push"] == pytest.approx(push)
