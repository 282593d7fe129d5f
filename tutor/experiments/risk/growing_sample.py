"""One sample as it grows, scoring either a predictor fixed in advance or the one fitted to it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial.legendre import legval

from tutor.core.cache import cached
from tutor.core.experiment import Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.plots import cursor, floor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series
from tutor.experiments.regression import standard_metrics
from tutor.ml.numerics.arnoldi import Basis, orthonormal_basis
from tutor.ml.numerics.quadrature import NODES, approximation_errors, excess_risk, legendre_projector
from tutor.ml.numerics.refit import completed, refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.line import GRID, draw
from tutor.ml.worlds.targets import Target

TOP_DEGREE = 8
SIZES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100, 200, 400, 1000)  # charted, along with the present n
PREDICTOR = Switch("f", "fixed is the best in the class; fitted is ERM's choice", "fixed", ("fixed", "fitted"))
KNOBS = (N.within(1, SIZES[-1]).starting_at(15), NOISE, DEGREE.within(0, TOP_DEGREE).starting_at(5), PREDICTOR, SEED)
GROWING_METRICS = standard_metrics("train", "test", "gap") | {
    "class_best": Metric("the risk of the best polynomial of this degree"),
}


@dataclass(frozen=True, eq=False)
class Growth:
    """The chart is along n; the rest is at the present n."""

    metrics: dict[str, float]
    chart: Chart
    x: Array
    y: Array


def wave(x: Array) -> Array:
    """The truth. It is neither odd nor even, so each degree has a different best polynomial."""
    return np.sin(np.pi * x + 0.5)


@cache
def fixed_predictor(degree: int) -> Target:
    """The best polynomial of this degree. It owes nothing to any sample."""
    coefficients = legendre_projector(degree) @ wave(NODES)
    return lambda x: np.asarray(legval(x, coefficients))


def growth(settings: Settings) -> Growth:
    n, noise, degree, seed = (settings[name] for name in ("n", "noise", "degree", "seed"))
    x, errors = draw(seed, SIZES[-1])
    y = wave(x) + noise * errors
    class_best = float(approximation_errors(wave(NODES), degree)[degree] + noise**2)
    if settings["f"] == "fixed":
        sizes = np.array(sorted({*SIZES, n}))
        train = np.cumsum((fixed_predictor(degree)(x) - y) ** 2)[sizes - 1] / sizes
        test = np.full(sizes.size, class_best)
    else:
        sizes = np.array(sorted({*(size for size in SIZES if size > degree), n}))
        train, excess = np.transpose([_fit(seed, x[:size], y[:size], degree) for size in sizes])
        test = excess + noise**2
    train, now = rounded_to_zero(train), int(np.searchsorted(sizes, n))
    metrics = {"train": float(train[now]), "test": float(test[now]), "gap": float(test[now] - train[now])}
    risks = Series("train", "train", 1.0 * sizes, train), Series("test", "test", 1.0 * sizes, test)
    across, up = Axis("n", 1, SIZES[-1], log=True), Axis("risk", 0.01, 1, log=True)
    chart = Chart("risk", across, up, (*risks, floor(class_best, "class_best"), cursor(n)))
    return Growth(metrics | {"class_best": class_best}, chart, x[:n], y[:n])


def fitted_curve(grown: Growth, degree: int) -> Array:
    """The fit to the present sample, on GRID."""
    return refit(grown.x, grown.y, degree, GRID).elsewhere[degree, :]


def _fit(seed: int, x: Array, y: Array, degree: int) -> tuple[float, float]:
    """The training risk and the excess risk."""
    fits = completed(x, _basis(seed, x.size).project(y), degree, NODES)
    return float(fits.train[degree]), float(excess_risk(fits.on_nodes[degree], wave(NODES)))


@cached(2 * len(SIZES))
def _basis(seed: int, n: int) -> Basis:
    return orthonormal_basis(draw(seed, n)[0], TOP_DEGREE, NODES)
