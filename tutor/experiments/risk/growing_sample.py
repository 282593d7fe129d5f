"""One sample as it grows, scoring either a predictor fixed in advance or the one fitted to it."""

from dataclasses import dataclass, replace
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
from tutor.experiments.reveals import also_revealing
from tutor.ml.numerics.arnoldi import Basis, orthonormal_basis
from tutor.ml.numerics.quadrature import NODES, approximation_errors, excess_risk, legendre_projector
from tutor.ml.numerics.refit import completed, refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS, draw
from tutor.ml.worlds.targets import Target

TOP_DEGREE = 8
SIZES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100, 200, 400, 1000)  # charted, along with the present n
PREDICTOR = Switch("f", "fixed is the best in the class; fitted is ERM's choice", "fixed", ("fixed", "fitted"))
KNOBS = (N.within(1, SIZES[-1]).starting_at(15), NOISE, DEGREE.within(0, TOP_DEGREE).starting_at(5), PREDICTOR, SEED)
# class_best is the test risk of the fixed predictor.
_RISKS = also_revealing(standard_metrics("train", "test", "gap"), test=("class_best",))
GROWING_METRICS = _RISKS | {
    "class_best": Metric("the risk of the best polynomial of this degree", reveals=("test", "floor")),
}
SIZE_AXIS = Axis("n", 1, SIZES[-1], log=True)
RISK_AXIS = Axis("risk", 0.01, 1, log=True)


@dataclass(frozen=True, eq=False)
class GrowingSample:
    """The sample and its metrics at the present n, and a chart of its risks along n."""

    x: Array
    y: Array
    metrics: dict[str, float]
    chart: Chart


def wave(x: Array) -> Array:
    """Evaluate the truth. It is neither odd nor even, so each degree has a different best polynomial."""
    return np.sin(np.pi * x + 0.5)


@cache
def fixed_predictor(degree: int) -> Target:
    """Give the best polynomial of this degree. It owes nothing to any sample."""
    coefficients = legendre_projector(degree) @ wave(NODES)
    return lambda x: np.asarray(legval(x, coefficients))


def growing_sample(settings: Settings) -> GrowingSample:
    """Score the predictor on the first so many points of one sample, at each charted size."""
    n = settings["n"]
    noise = settings["noise"]
    degree = settings["degree"]
    seed = settings["seed"]
    x, errors = draw(seed, SIZES[-1])
    y = wave(x) + noise * errors
    class_best = _approximation_error(degree) + noise**2
    if settings["f"] == "fixed":
        sizes = np.array(sorted({*SIZES, n}))
        losses = (fixed_predictor(degree)(x) - y) ** 2
        train = np.cumsum(losses)[sizes - 1] / sizes
        test = np.full(sizes.size, class_best)
    else:
        enough = [size for size in SIZES if size > degree]
        sizes = np.array(sorted({*enough, n}))
        train, excess = np.transpose([_train_and_excess(seed, x[:size], y[:size], degree) for size in sizes])
        test = excess + noise**2
    train = rounded_to_zero(train)

    present = int(np.searchsorted(sizes, n))
    metrics = {
        "train": float(train[present]),
        "test": float(test[present]),
        "gap": float(test[present] - train[present]),
        "class_best": class_best,
    }
    series = (
        Series("train", "train", sizes.astype(float), train),
        Series("test", "test", sizes.astype(float), test),
        replace(floor(class_best, "class best"), shows="class_best"),
        cursor(n),
    )
    return GrowingSample(x=x[:n], y=y[:n], metrics=metrics, chart=Chart("risk", SIZE_AXIS, RISK_AXIS, series))


def sample_picture(sample: GrowingSample, settings: Settings) -> Chart:
    """Draw the sample, the predictor that is scored on it, and the truth."""
    degree = settings["degree"]
    if settings["f"] == "fixed":
        # Being the best in the class, it traces the truth.
        curve = Series("rival", "fixed f", GRID, fixed_predictor(degree)(GRID), shows="truth")
    else:
        curve = Series("fit", "fit", GRID, refit(sample.x, sample.y, degree, GRID).elsewhere[degree])
    series = (Series("data", "data", sample.x, sample.y), curve, Series("truth", "truth", GRID, wave(GRID)))
    return Chart("", X_AXIS, Y_AXIS, series)


@cache
def _approximation_error(degree: int) -> float:
    return float(approximation_errors(wave(NODES), degree)[degree])


def _train_and_excess(seed: int, x: Array, y: Array, degree: int) -> tuple[float, float]:
    """Fit the first points of the seed's sample, and give the training risk and the excess risk."""
    fits = completed(x, _basis(seed, x.size).project(y), degree, NODES)
    return float(fits.train[degree]), float(excess_risk(fits.on_nodes[degree], wave(NODES)))


@cached(2 * len(SIZES))
def _basis(seed: int, n: int) -> Basis:
    x, _ = draw(seed, n)
    return orthonormal_basis(x, TOP_DEGREE, NODES)
