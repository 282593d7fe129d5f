"""Squared against absolute loss, under noise whose mean and median differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import figure
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.regression import POINTS
from tutor.ml.numerics.arnoldi import orthonormal_basis
from tutor.ml.numerics.least_absolute import least_absolute
from tutor.ml.numerics.minimum_norm import extend_past_interpolation
from tutor.ml.numerics.quadrature import quadrature
from tutor.ml.numerics.rounding import rounded_to_zero, zeroed_within
from tutor.ml.topics.skewed import MEDIAN, expected_absolute_loss, skewed_errors
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS, draw
from tutor.ml.worlds.targets import TARGETS

TOP_DEGREE = 5
ROUNDING = 1e-10  # a smaller miss is none
# The absolute loss bends sharply wherever the fit crosses the truth, so it needs many short pieces.
FINE_NODES, FINE_WEIGHTS = quadrature(6, tuple(np.linspace(-1, 1, 129).tolist()))
KNOBS = (
    N.within(1, 2000).starting_at(400),
    replace(NOISE.starting_at(1), meaning="the standard deviation of the errors in y, which are skewed"),
    DEGREE.within(0, TOP_DEGREE).starting_at(1),
    Switch("loss", "what a miss costs, both in fitting and in the risks", "squared", ("squared", "absolute")),
    Switch("target", "the mean of y at each x", "line", ("line", "sine")),
    SEED,
)
METRICS = {
    "train": Metric("the training risk: the mean loss on the sample"),
    "test": Metric("the test risk: the expected loss on a fresh point"),
    "floor": Metric("the lowest risk of any predictor: noise² for squared loss, noise · ln 2 for absolute"),
    "below": Metric("the share of the sample that lies below the fit"),
    "shift": Metric("the fit less the conditional mean, averaged over x"),
}


@dataclass(frozen=True, eq=False)
class Fitted:
    """All but x and y are by degree."""

    x: Array
    y: Array
    curves: Array
    train: Array
    test: Array
    below: Array
    shift: Array


@cached(4)
def _fitted(n: int, noise: float, loss: str, target: str, seed: int) -> Fitted:
    x, mean = draw(seed, n)[0], TARGETS[target]
    y, at = mean(x) + noise * skewed_errors(seed, n), np.concatenate([POINTS, FINE_NODES])
    basis = orthonormal_basis(x, TOP_DEGREE, at)
    if loss == "squared":
        weights = basis.project(y).weights * np.tri(len(basis.on_sample))
    else:
        weights = least_absolute(basis.on_sample, y)
    misses = np.zeros((TOP_DEGREE + 1, n))
    misses[:n] = zeroed_within(weights @ basis.on_sample - y, ROUNDING)
    predictions = extend_past_interpolation(x, weights @ basis.elsewhere, TOP_DEGREE, at)
    offsets = zeroed_within(predictions[:, POINTS.size :] - mean(FINE_NODES), ROUNDING)
    if loss == "squared":
        on_sample, expected = misses**2, offsets**2 + noise**2
    else:
        on_sample, expected = np.abs(misses), expected_absolute_loss(offsets, noise)
    train, test = rounded_to_zero(on_sample.mean(axis=1)), rounded_to_zero(expected @ FINE_WEIGHTS)
    curves = predictions[:, POINTS.size - GRID.size : POINTS.size]
    return Fitted(x, y, curves, train, test, np.mean(misses > 0, axis=1), offsets @ FINE_WEIGHTS)


def _coach(settings: Settings, excess: float) -> str:
    if settings["degree"] >= settings["n"] - 1:
        return "The fit passes through every point, whichever loss you choose."
    if settings["noise"] == 0:
        return "With no noise the mean and the median agree, and the floor is 0."
    aim = "Squared loss aims at the mean" if settings["loss"] == "squared" else "Absolute loss aims at the median"
    return f"{aim}; test is {figure(max(excess, 0.0))} above the floor."


def run(settings: Settings) -> Iterator[View]:
    noise, degree = settings["noise"], settings["degree"]
    fitted = _fitted(*(settings[name] for name in ("n", "noise", "loss", "target", "seed")))
    at_median = float(expected_absolute_loss(np.array(noise * MEDIAN), noise))
    lowest, mean = noise**2 if settings["loss"] == "squared" else at_median, TARGETS[settings["target"]](GRID)
    metrics = {name: float(getattr(fitted, name)[degree]) for name in ("train", "test", "below", "shift")}
    series = (
        Series("data", "data", fitted.x, fitted.y),
        Series("fit", "fit", GRID, fitted.curves[degree]),
        Series("truth", "mean", GRID, mean),
        Series("rival", "median", GRID, mean + noise * MEDIAN),
    )
    yield View(
        metrics | {"floor": lowest},
        Chart("", X_AXIS, Y_AXIS, series),
        risk_by_degree(fitted.train, fitted.test, degree, floor(lowest, "floor")),
        _coach(settings, metrics["test"] - lowest),
        fitted.x,
        fitted.y,
    )


def experiment() -> Experiment:
    summary = "Squared against absolute loss, under skewed noise"
    return Experiment("losses", summary, KNOBS, METRICS, run, featured=("loss",), printed=("below",))
