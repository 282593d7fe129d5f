"""The default world: x is uniform on [−1, 1], and y = target(x) + noise · ε with ε standard normal."""

from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.edits import NO_EDITS, Edits
from tutor.core.experiment import Metric
from tutor.core.plots import RISK_AXIS
from tutor.core.points_knob import ON_A_CURVE
from tutor.core.standard_knobs import NOISE, N
from tutor.core.view import Array, Axis, Chart, Series
from tutor.ml.editing import edited
from tutor.ml.loss import SQUARED
from tutor.ml.numerics.normal import mean_distance_from_zero
from tutor.ml.numerics.quadrature import NODES, WEIGHTS, gauss_rule
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.path import SizePath
from tutor.ml.sample import Ingredients, Sample
from tutor.ml.world import Estimate, Population
from tutor.ml.worlds.line import GRID, X_AXIS, LineWorld, distances_by_search, draw_repeat
from tutor.ml.worlds.targets import Curve

Y_AXIS = Axis("y", -2, 2)
METRICS = {
    "train": Metric("the training risk: mean squared error on the sample"),
    "test": Metric("the test risk: the exact expected squared error on a fresh point"),
    "excess": Metric("test − noise²: how far the fit is from the best of all predictors", reveals=("test",)),
}

_DRAWING = """\
{setup}truth = lambda x: {truth}
x = rng(0).uniform(-1, 1, n)
y = truth(x) + noise * rng(1).standard_normal(n)
"""
_SCORING = """\
t, w = np.polynomial.legendre.leggauss(40)  # integrates, in each of 500 cells
t = (np.arange(-499, 500, 2)[:, None] + t).ravel() / 500
test = np.tile(w, 500) @ (fit(t) - truth(t)) ** 2 / 1000 + noise**2
"""


@dataclass(frozen=True)
class CurveWorld(LineWorld):
    """A true curve, seen through normal noise."""

    target: Curve
    noise: float
    seed: int
    sampled: tuple[float, float] = (-1.0, 1.0)  # where the sample's x is drawn from; a fresh x comes from anywhere
    edits: Edits = NO_EDITS

    loss = SQUARED
    floor_name = "noise²"
    n_knob = N
    noise_knob = NOISE
    points_knob = ON_A_CURVE
    metrics = METRICS

    @property
    def curve(self) -> Curve:
        return self.target

    @property
    def blind_risk(self) -> float:
        return self.target.variance + self.floor

    @property
    def floor(self) -> float:
        return self.noise**2

    @property
    def y_axis(self) -> Axis:
        """The usual axis for the bundled targets, and one that fits for an author's own."""
        if self.target.own_knots is None:
            return Y_AXIS
        low, high = self.target.span
        margin = max(1.0, (high - low) / 4)
        return Axis("y", low - margin, high + margin)

    @property
    def risk_axis(self) -> Axis:
        if self.target.own_knots is None:
            return RISK_AXIS
        return replace(RISK_AXIS, high=max(RISK_AXIS.high, 5 * self.target.variance))

    def sample(self, n: int, repeat: int = 0) -> Sample:
        make = _kept_ingredients if repeat == 0 else _ingredients
        parts = make(self.target, self.seed, n, self.sampled, repeat)
        y = parts.signal + self.noise * parts.errors
        kept = parts if repeat == 0 else None
        drawn = Sample(parts.x, y, probes=parts.probes, is_on_line=True, ingredients=kept, noise=self.noise)
        return edited(drawn, self.edits) if repeat == 0 else drawn

    def above_floor(self, path: SizePath) -> Estimate:
        if (at_nodes := path.at_nodes()) is not None:
            excess = Estimate.exactly(self.target.distance_of_polynomials(at_nodes))
        elif stairs := path.staircases():
            excess = Estimate.exactly(self.target.distance_of_staircases(stairs))
        elif (kinks := path.kinks()) is not None:
            x, weights = gauss_rule(3, np.union1d(self.target.cells(256), kinks))
            excess = Estimate.exactly((path.predict(x[:, None]) - self.target(x)) ** 2 @ weights)
        else:
            excess = distances_by_search(self.target, path)
        return Estimate(rounded_to_zero(excess.values), excess.errors + self.target.error)

    def population(self, path: SizePath) -> Population:
        if path.at_nodes() is not None and self.target.own_knots is None:
            return Population(NODES[:, None], WEIGHTS)
        return super().population(path)

    def loss_change(self, sample: Sample, x: Array, one: Array, others: Array) -> Array:
        # (f − y)² − (g − y)² = (f − g)(f + g − 2y), and the second factor is normal.
        centres = one + others - 2 * self.target(x[:, 0])
        return np.asarray(np.abs(one - others) * mean_distance_from_zero(centres, 2 * self.noise))

    def picture(self, path: SizePath, index: int) -> Chart:
        data = Series("data", "data", path.sample.x[:, 0], path.sample.y)
        fit = Series("fit", "fit", GRID, path.at_probes[index])
        return Chart("", X_AXIS, self.y_axis, (data, fit, self.truth))

    @property
    def truth(self) -> Series:
        return Series("truth", "truth", GRID, self.target(GRID))

    def listing(self) -> tuple[str, str]:
        return _DRAWING.format(setup=self.target.setup, truth=self.target.source), _SCORING


def _ingredients(curve: Curve, seed: int, n: int, sampled: tuple[float, float], repeat: int) -> Ingredients:
    x, errors = draw_repeat(seed, n, repeat)
    if sampled != (-1.0, 1.0):
        low, high = sampled
        x = (low + high) / 2 + (high - low) / 2 * x
    return Ingredients(x[:, None], curve(x), errors, GRID[:, None])


_kept_ingredients = cached(for_each_sample=True)(_ingredients)
