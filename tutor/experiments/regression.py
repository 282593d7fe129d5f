"""One sample from the default world, fitted at every degree: the start of most experiments."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Metric
from tutor.core.knobs import Settings
from tutor.core.standard_knobs import DEGREE
from tutor.core.view import Array
from tutor.ml.numerics.arnoldi import Fits, fit_all_degrees
from tutor.ml.numerics.quadrature import NODES, approximation_errors
from tutor.ml.numerics.refit import completed
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.line import GRID, draw
from tutor.ml.worlds.targets import Target, target_named

TOP_DEGREE: int = DEGREE.stops[-1]
POINTS = np.concatenate([NODES, GRID])

METRICS = {
    "train": Metric("the training risk: mean squared error on the sample"),
    "test": Metric("the test risk: the exact expected squared error on a fresh point"),
    "gap": Metric("test − train", reveals=("test",)),
    "excess": Metric("test − noise²: how far the fit is from the best of all predictors", reveals=("test",)),
    "approx": Metric("the excess risk of the best polynomial of this degree"),
    "estimation": Metric("excess − approx: the price of having only a sample", reveals=("test",)),
    "best_degree": Metric("the degree below n with the lowest test risk on this sample", reveals=("test",)),
    "best_test": Metric("the test risk at best_degree", reveals=("test",)),
}


@dataclass(frozen=True, eq=False)
class Regression:
    """Arrays by degree run from 0 to TOP_DEGREE; from degree n on they describe the minimum-norm fit."""

    x: Array
    y: Array
    noise: float
    target: Target
    curves: Array  # (degrees, GRID)
    train: Array
    excess: Array
    approx: Array

    @property
    def test(self) -> Array:
        return self.excess + self.noise**2

    def truth_at(self, x: float) -> float:
        return float(np.round(self.target(np.array([x]))[0], 12))  # sin(π) is 0, not 1e-16

    def metrics(self, degree: int) -> Mapping[str, float]:
        test = self.test
        best = int(np.argmin(test[: self.x.size]))
        return {
            "train": float(self.train[degree]),
            "test": float(test[degree]),
            "gap": float(test[degree] - self.train[degree]),
            "excess": float(self.excess[degree]),
            "approx": float(self.approx[degree]),
            "estimation": max(0.0, float(self.excess[degree] - self.approx[degree])),
            "best_degree": best,
            "best_test": float(test[best]),
        }


def standard_metrics(*names: str) -> dict[str, Metric]:
    """Some of METRICS, for an experiment that reports only those."""
    return {name: METRICS[name] for name in names}


def regression(settings: Settings, span: tuple[float, float] = (-1.0, 1.0)) -> Regression:
    """The sample for n, noise, seed and target (sine if there is no such knob), its x drawn from `span`."""
    return _regression(settings["n"], settings["seed"], settings.get("target", "sine"), span, settings["noise"])


@cached()
def _regression(n: int, seed: int, name: str, span: tuple[float, float], noise: float) -> Regression:
    x, signal, errors, signal_fits, error_fits = _factored(n, seed, name, span)
    fits, target = completed(x, signal_fits.plus(noise, error_fits), TOP_DEGREE, POINTS), target_named(name, seed)
    train, excess = rounded_to_zero(fits.train), rounded_to_zero(fits.excess(target))
    return Regression(x, signal + noise * errors, noise, target, fits.elsewhere, train, excess, _approx(target))


@cached()
def _factored(n: int, seed: int, name: str, span: tuple[float, float]) -> tuple[Array, Array, Array, Fits, Fits]:
    """Signal and errors are fitted apart, so that turning the noise solves nothing again."""
    unit, errors = draw(seed, n)
    centre, radius = (span[0] + span[1]) / 2, (span[1] - span[0]) / 2
    x = centre + radius * unit
    signal = target_named(name, seed)(x)
    fits = fit_all_degrees(unit, np.stack([signal, errors]), TOP_DEGREE, (POINTS - centre) / radius)
    return x, signal, errors, *fits.apart()


@cached(8)
def _approx(target: Target) -> Array:
    return rounded_to_zero(approximation_errors(target(NODES), TOP_DEGREE))
