"""The network, against scikit-learn's and against fine grids."""

import numpy as np
import pytest

from tests.ml.models.cases import table, whole_path, world_named
from tests.ml.models.rival_network import by_scikit_learn
from tutor.ml.loss import decide
from tutor.ml.models.network import Network
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.own_curve import own_curve
from tutor.ml.worlds.stripes import CLEAN
from tutor.ml.worlds.targets import TARGETS

FINE_LINE = (np.arange(400_000) + 0.5) / 200_000 - 1
each_activation = pytest.mark.parametrize("activation", ["relu", "tanh"])


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@each_activation
@pytest.mark.parametrize("name", ["sine", "circle", "table"])
def test_it_agrees_with_scikit_learn(activation, name):
    sample = table(60, 3) if name == "table" else world_named(name).sample(60)
    path = Network({"activation": activation, "start": 3}).path(sample, (1, 6, 8))
    expected = by_scikit_learn(sample, 6, activation, start=3)(sample.probes)
    np.testing.assert_allclose(path.at_probes[1], expected, atol=1e-7)
    np.testing.assert_allclose(path.predict_one(1, sample.probes), expected, atol=1e-7)


@each_activation
@pytest.mark.parametrize(("name", "n", "noise"), [("abs", 40, 0), ("step", 30, 0.3), ("spiral", 100, 0.1)])
def test_rounding_errors_do_not_grow(activation, name, n, noise):
    """Rows in another order are summed with other rounding errors, as they are by another machine's BLAS."""
    model = Network({"activation": activation})
    sample = world_named(name, noise).sample(n)
    backwards = sample.with_points(sample.x[::-1], sample.y[::-1])
    np.testing.assert_allclose(whole_path(model, sample).at_probes, whole_path(model, backwards).at_probes, atol=1e-8)


@each_activation
@pytest.mark.parametrize("curve", [TARGETS["step"], TARGETS["runge"], own_curve("(x > 0.3) * (1 + x)")])
def test_the_risk_on_a_curve_is_right_to_four_digits(activation, curve):
    world = CurveWorld(curve, 0.0, seed=2)
    path = Network({"activation": activation}).path(world.sample(40), (2, 16))
    expected = np.mean((path.predict(FINE_LINE[:, None]) - curve(FINE_LINE)) ** 2, axis=1)
    np.testing.assert_allclose(world.above_floor(path).values, expected, rtol=1e-5)


@each_activation
@pytest.mark.parametrize("n", [1, 12, 100])
def test_the_risk_on_stripes_is_right_to_four_digits(activation, n):
    world = world_named("stripes", 0.2)
    path = Network({"activation": activation}).path(world.sample(n), (1, 4, 16))
    astray = np.mean(decide(path.predict(FINE_LINE[:, None])) != CLEAN(FINE_LINE), axis=1)
    np.testing.assert_allclose(world.floor + world.above_floor(path).values, 0.2 + 0.6 * astray, rtol=5e-5)


def test_the_units_of_y_make_no_difference():
    sample = world_named("sine").sample(30)
    in_other_units = sample.with_points(sample.x, 1e6 * sample.y + 3e7)
    fit, other = (Network().path(each, (4,)).at_probes for each in (sample, in_other_units))
    np.testing.assert_allclose((other - 3e7) / 1e6, fit, atol=1e-8)


def test_a_constant_y_is_predicted_exactly():
    sample = world_named("sine").sample(5)
    assert (Network().path(sample.with_points(sample.x, np.full(5, 2.0)), (4,)).at_probes == 2).all()


def test_a_fit_so_far_stays_as_it_was():
    path = Network().path(world_named("sine").sample(30), (4,))
    next(path.work())
    early = path.so_far()
    risk = early.training_risks()
    assert path.training_risks() < risk / 2
    assert early.training_risks() == risk
