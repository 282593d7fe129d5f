"""What the lesson says of hidden units."""

from dataclasses import replace

import numpy as np
import pytest

from tests.experiments.views import final, series
from tutor.ml.models.network import Network, PartlyTrained, first_weights
from tutor.ml.numerics.backpropagation import Networks
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.targets import TARGETS

EXACT_ABS = CurveWorld(TARGETS["abs"], 0.0, seed=1)
RUNGE = {"target": "runge", "n": 80, "noise": 0.05, "width": 4}


def test_two_relus_make_abs_exactly():
    fit = Network().path(EXACT_ABS.sample(10), (2,))
    hinges = Networks(
        activation="relu",
        hidden=np.array([[1.0, 0.0], [-1.0, 0.0]]),
        output=np.ones((1, 2)) / fit.scale,
        constants=np.array([-fit.centre / fit.scale]),
    )
    assert EXACT_ABS.above_floor(PartlyTrained(fit.sample, (2,), hinges)).values == 0


def test_start_6_ends_in_a_local_minimum_with_both_units_on_to_the_left():
    path = Network({"start": 6}).path(EXACT_ABS.sample(64), (2,))
    stuck = path.networks
    assert path.training_risks() > 0.05
    assert (stuck.hidden[:, 0] < 0).all()
    assert np.ptp(path.bends()) < 0.03
    luck = np.random.default_rng(0)
    for _ in range(500):
        names = ("hidden", "output", "constants")
        moved = {name: luck.normal(getattr(stuck, name), 0.01) for name in names}
        nearby = PartlyTrained(path.sample, (2,), replace(stuck, **moved))
        assert nearby.training_risks() > path.training_risks() - 1e-7


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_the_last_step_is_the_models_fit(activation):
    own = final("hidden-units", activation=activation, **RUNGE)
    general = final("fit", model="network", activation=activation, **RUNGE)
    for name in ("train", "test"):
        assert own.metrics[name] == pytest.approx(general.metrics[name])


def test_frozen_units_stay_put_and_get_as_far_as_least_squares_on_them():
    view = final("hidden-units", units="frozen", **RUNGE)
    w, b = first_weights(4, 1, start=1).T
    np.testing.assert_allclose(series(view.picture, "mark").x, -b / w)
    features = np.column_stack([np.maximum(np.outer(view.x, w) + b, 0), np.ones(80)])
    least = np.linalg.lstsq(features, view.y)[1][0] / 80
    assert view.metrics["train"] == pytest.approx(least, rel=0.02)


def test_the_drawn_units_add_up_to_the_fit_but_for_a_constant():
    picture = final("hidden-units", show="units", steps=40, **RUNGE).picture
    units = series(picture, "ghost").y.reshape(4, -1)[:, :-1]
    assert np.ptp(series(picture, "fit").y - units.sum(axis=0)) < 1e-12


def test_a_unit_that_is_off_at_the_only_point_is_dead():
    view = final("hidden-units", n=1, width=16, units="frozen")
    w, b = first_weights(16, 1, start=1).T
    assert 0 < view.metrics["dead"] == np.count_nonzero(w * view.x + b <= 0)
