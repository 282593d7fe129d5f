"""An author's own target: its values, its refusals, and test risks against a very fine grid."""

import numpy as np
import pytest

from tutor.core.errors import TutorError
from tutor.core.knobs import Dial
from tutor.ml.model import Model
from tutor.ml.models.polynomial import Polynomial
from tutor.ml.models.ridge import Ridge
from tutor.ml.path import Staircases
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.own_curve import own_curve

FINE = (np.arange(400_000) + 0.5) / 200_000 - 1  # every jump below lies on an edge of its cells
CURVES = {
    "(x > 0.3) * (1 + x)": lambda x: np.where(x > 0.3, 1 + x, 0),
    "sqrt(abs(x - 0.123))": lambda x: np.sqrt(np.abs(x - 0.123)),
    "max(0, sin(9 * x), x**2) - min(x, 0.7)": lambda x: np.max([0 * x, np.sin(9 * x), x**2], 0) - np.minimum(x, 0.7),
    "-0.41 < x <= 0.2 or not x < 0.77": lambda x: 1.0 * ((x > -0.41) & (x <= 0.2) | (x >= 0.77)),
    "40 * (abs(x - 0.30003) < 0.00001)": lambda x: 40.0 * (np.abs(x - 0.30003) < 1e-5),
    "1000 + sin(60 * x)": lambda x: 1000 + np.sin(60 * x),
    "-2**2": lambda x: 0 * x - 4,
}


class Nearest(Model):
    """Steps whose edges the world is not told, and which are not where it looks first."""

    name = "nearest"
    size = Dial("k", "", 1, (1, 2, 7))

    def fit(self, sample, k):
        order = np.argsort(sample.x[:, 0])
        x, means = sample.x[order, 0], np.convolve(sample.y[order], np.ones(k) / k, "valid")
        return lambda at: means[np.searchsorted((x[:-k] + x[k:]) / 2, at[:, 0])]


@pytest.mark.parametrize("source", CURVES)
def test_it_has_the_values_that_it_spells(source):
    np.testing.assert_allclose(own_curve(source)(FINE[::97]), CURVES[source](FINE[::97]), rtol=1e-14)


@pytest.mark.parametrize("source", CURVES)
@pytest.mark.parametrize(
    ("model", "sizes"), [(Polynomial(), (0, 3, 11)), (Ridge(), (1e-6, 0.1)), (Nearest(), (1, 2, 7))], ids=type
)
def test_the_test_risk_has_four_digits(source, model, sizes):
    world = CurveWorld(own_curve(source), 0.1, seed=3)
    path = model.path(world.sample(60), sizes)
    on_grid = [np.mean((row - CURVES[source](FINE)) ** 2) for row in path.predict(FINE[:, None])]
    excess = world.above_floor(path)
    assert excess.values == pytest.approx(on_grid, rel=5e-5, abs=2e-6)  # the grid itself misplaces a fit's steps
    assert (excess.errors < 5e-5 * excess.values).all()


@pytest.mark.parametrize("source", CURVES)
def test_steps_are_scored_exactly(source):
    edges, heights = np.array([-1, -0.6, -0.6, 0.05, 0.30003, 1]), np.array([0.3, 9, -1, 2, 0.5])
    stairs = heights[np.searchsorted(edges, FINE) - 1]
    (distance,) = own_curve(source).distance_of_staircases(Staircases(edges[None], heights[None]))
    assert distance == pytest.approx(np.mean((stairs - CURVES[source](FINE)) ** 2), rel=1e-6)


def test_an_integral_that_cannot_converge_says_so():
    wild = own_curve("sin(1 / (x * x + 1e-9))")
    assert wild.error > 1e-6
    world = CurveWorld(wild, 0.1, seed=1)
    assert world.above_floor(Polynomial().path(world.sample(30), (3,))).errors[0] >= wild.error


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("1 / x", "not finite at x = 0"),
        ("1 / (x - 0.3137)", "exceeds 1e9"),
        ("sqrt(x)", "not finite at x = -1"),
        ("9**9**9**9", "not finite"),
        ("(-8)**0.5 + x", "not finite"),
        ("x^2", "write \\*\\*"),
        ("2x", "can't read"),
        ("n * x", "in terms of x alone"),
        ("before.x", "not arithmetic"),
        ("x == 'a'", "not arithmetic"),
        ("tanh(x)", "unknown function"),
        ("log(x, 2)", "number of arguments"),
        ("max(x)", "number of arguments"),
        ("__import__('os')", "unknown function"),
        ("sin(5000 * x) > 0", "over 500 jumps"),
    ],
)
def test_a_bad_one_is_refused(source, words):
    with pytest.raises(TutorError, match=words):
        own_curve(source)
