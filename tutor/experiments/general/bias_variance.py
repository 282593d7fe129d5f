"""The mean test risk as noise² + bias² + variance, exactly, for inputs on a fixed grid."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.charts import OVERLAID
from tutor.ml.evaluation.bias_variance import Decomposition, decompose, even_grid
from tutor.ml.numerics.arnoldi import fit_all_degrees
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import COARSE, GRID, X_AXIS, draw_batch, overlaid
from tutor.ml.worlds.targets import TARGET, Target, target_named

TOP_DEGREE = 12
SIZE = replace(N.within(TOP_DEGREE + 1, 4000), meaning="the number of training points, evenly spaced").starting_at(20)
RISK_AXIS = Axis("risk", 0.001, 1, log=True)
METRICS = {
    "train": Metric("the exact mean training risk, over the noise"),
    "test": Metric("the exact mean test risk, at a fresh x anywhere in [−1, 1]: noise² + bias2 + variance"),
    "bias2": Metric("bias²: the mean squared distance from the average fit to the truth"),
    "variance": Metric("the mean squared distance from a fit to the average fit"),
    "retest": Metric("the exact mean risk on new values of y at the training inputs"),
}


def coach(bias2: float, variance: float, floor: float) -> str:
    if bias2 == variance == 0:
        return "No noise, no bias and no variance: every fit is the truth."
    if bias2 > max(variance, floor):
        return "The largest of the three parts is bias²: even the average fit is off."
    if variance > floor:
        return "The largest of the three parts is variance: the fits disagree."
    return "The largest of the three parts is noise², which no fit can remove."


@cached()
def _exact(n: int, target: Target) -> Decomposition:
    return decompose(even_grid(n)[None], target, TOP_DEGREE)


@cached()
def _drawn(n: int, target: Target, seed: int) -> tuple[Array, Array, Array]:
    """One sample's errors; the fits to the truth, which are the average fits; and the fits to samples of errors."""
    x, (_, errors) = even_grid(n), draw_batch(seed, n, OVERLAID)
    curves = fit_all_degrees(x, np.vstack([target(x), errors]), TOP_DEGREE, COARSE).predictions()
    return errors[0], curves[0], curves[1:]


def run(settings: Settings) -> Iterator[View]:
    n, noise, degree, seed = (settings[name] for name in ("n", "noise", "degree", "seed"))
    target = target_named(settings["target"], seed)
    exact, (errors, average, scatter) = _exact(n, target), _drawn(n, target, seed)
    train, bias2, variance = map(rounded_to_zero, (exact.train(noise), exact.bias2, exact.variance(noise)))
    test, degrees = noise**2 + bias2 + variance, np.arange(TOP_DEGREE + 1.0)
    retest = train + 2 * noise**2 * (degrees + 1) / n
    by_degree = zip(METRICS, (train, test, bias2, variance, retest), strict=True)
    metrics = {name: float(values[degree]) for name, values in by_degree}
    curves = (
        overlaid(f"{OVERLAID} fits", average[degree] + noise * scatter[:, degree]),
        Series("fit", "average", COARSE, average[degree]),
        Series("truth", "truth", GRID, target(GRID)),
    )
    parts = Series("bias", "bias²", degrees, bias2), Series("variance", "variance", degrees, variance)
    risks = replace(risk_by_degree(train, test, degree, *parts, axis=RISK_AXIS), title="")
    x, sentence = even_grid(n), coach(metrics["bias2"], metrics["variance"], noise**2)
    yield View(metrics, Chart("", X_AXIS, Y_AXIS, curves), risks, sentence, x, target(x) + noise * errors, "means")


def experiment() -> Experiment:
    knobs = (SIZE, NOISE, DEGREE.within(0, TOP_DEGREE), TARGET, SEED)
    summary = "Split the mean test risk into noise, bias and variance"
    return Experiment("bias-variance", summary, knobs, METRICS, run, printed=("bias2", "variance"))
