"""Squared against absolute loss, under noise whose mean and median differ."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import figure
from tutor.core.plots import RISK_AXIS, floor, risk_along, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.ml.numerics.arnoldi import orthonormal_basis
from tutor.ml.numerics.least_absolute import least_absolute
from tutor.ml.numerics.minimum_norm import extend_past_interpolation
from tutor.ml.numerics.quadrature import NODES, quadrature
from tutor.ml.numerics.rounding import rounded_to_zero, zeroed_within
from tutor.ml.topics.skewed import MEDIAN, expected_absolute_loss, skewed_errors
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS, draw
from tutor.ml.worlds.targets import TARGETS

TOP_DEGREE = 5
ROUNDING = 1e-10  # a smaller miss is none
# The absolute loss bends sharply wherever the fit crosses the truth, so it needs many short pieces.
FINE_NODES, FINE_WEIGHTS = quadrature(6, tuple(np.linspace(-1, 1, 129).tolist()))
POINTS = np.concatenate([NODES, GRID, FINE_NODES])  # where each fit is evaluated
SHIFTS = np.linspace(-2, 2, 41)  # at which a raised or lowered fit is charted
KNOBS = (
    N.within(1, 2000).starting_at(400),
    replace(NOISE.starting_at(1), meaning="the standard deviation of the errors in y, which are skewed"),
    DEGREE.within(0, TOP_DEGREE).starting_at(1),
    Switch("loss", "what a miss costs, both in fitting and in the risks", "squared", ("squared", "absolute")),
    Switch("target", "the mean of y at each x", "line", ("line", "sine")),
    Switch(
        "chart", "what the risks run along: the degree, or this fit raised and lowered", "degree", ("degree", "shift")
    ),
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
class LossFits:
    """One sample, fitted and scored under one loss. The arrays after x and y are by degree."""

    x: Array
    y: Array
    curves: Array  # at GRID
    misses: Array  # the fit less y, on the sample
    offsets: Array  # the fit less the mean, at FINE_NODES
    train: Array
    test: Array
    below: Array
    shift: Array
    lowest: float  # the risk of the best of all predictors


def run(settings: Settings) -> Iterator[View]:
    noise = settings["noise"]
    degree = settings["degree"]
    fits = _fit(settings["n"], noise, settings["loss"], settings["target"], settings["seed"])
    test = float(fits.test[degree])
    mean = TARGETS[settings["target"]](GRID)
    series = (
        Series("data", "data", fits.x, fits.y),
        Series("fit", "fit", GRID, fits.curves[degree]),
        Series("truth", "mean", GRID, mean),
        Series("rival", "median", GRID, mean + noise * MEDIAN, shows="truth"),
    )
    if settings["chart"] == "shift":
        risks = _along_shift(fits, degree, noise, settings["loss"])
    else:
        risks = risk_by_degree(fits.train, fits.test, degree, floor(fits.lowest, "floor"))
    yield View(
        metrics={
            "train": float(fits.train[degree]),
            "test": test,
            "below": float(fits.below[degree]),
            "shift": float(fits.shift[degree]),
            "floor": fits.lowest,
        },
        picture=Chart("", X_AXIS, Y_AXIS, series),
        risks=risks,
        coach=_coach(settings, excess=max(test - fits.lowest, 0.0)),
        x=fits.x,
        y=fits.y,
    )


@cached(4)
def _fit(n: int, noise: float, loss: str, target: str, seed: int) -> LossFits:
    mean = TARGETS[target]
    x, _ = draw(seed, n)
    y = mean(x) + noise * skewed_errors(seed, n)
    basis = orthonormal_basis(x, TOP_DEGREE, POINTS)
    if loss == "squared":
        weights = basis.project(y).weights * np.tri(len(basis.on_sample))  # degree d keeps the first d + 1 terms
    else:
        weights = least_absolute(basis.on_sample, y)

    misses = np.zeros((TOP_DEGREE + 1, n))  # from degree n on, every point is hit
    misses[:n] = zeroed_within(weights @ basis.on_sample - y, ROUNDING)
    predictions = extend_past_interpolation(x, weights @ basis.elsewhere, TOP_DEGREE, POINTS)
    offsets = zeroed_within(predictions[:, -FINE_NODES.size :] - mean(FINE_NODES), ROUNDING)
    train, test = _risks(misses, offsets, noise, loss)
    return LossFits(
        x=x,
        y=y,
        curves=predictions[:, NODES.size : NODES.size + GRID.size],
        misses=misses,
        offsets=offsets,
        train=train,
        test=test,
        below=np.mean(misses > 0, axis=1),
        shift=offsets @ FINE_WEIGHTS,
        lowest=noise**2 if loss == "squared" else noise * math.log(2),  # at the mean, or at the median
    )


def _risks(misses: Array, offsets: Array, noise: float, loss: str) -> tuple[Array, Array]:
    """Give the training and test risks of some predictors, each of which is a row of both arrays."""
    if loss == "squared":
        losses = misses**2
        expected_losses = offsets**2 + noise**2
    else:
        losses = np.abs(misses)
        expected_losses = expected_absolute_loss(offsets, noise)
    return rounded_to_zero(losses.mean(axis=1)), rounded_to_zero(expected_losses @ FINE_WEIGHTS)


def _along_shift(fits: LossFits, degree: int, noise: float, loss: str) -> Chart:
    """Chart the risks that one fit would have if it were raised or lowered, with a cursor where it is."""
    own = float(fits.shift[degree])
    shifts = np.union1d(SHIFTS, own)
    lifts = (shifts - own)[:, None]
    train, test = _risks(fits.misses[degree] + lifts, fits.offsets[degree] + lifts, noise, loss)
    across = Axis("shift", shifts[0], shifts[-1])
    return risk_along(across, shifts, train, test, own, floor(fits.lowest, "floor"), axis=RISK_AXIS)


def _coach(settings: Settings, excess: float) -> str:
    if settings["degree"] >= settings["n"] - 1:
        return "The fit passes through every point, whichever loss you choose."
    if settings["noise"] == 0:
        return "With no noise the mean and the median agree, and the floor is 0."
    aim = "Squared loss aims at the mean" if settings["loss"] == "squared" else "Absolute loss aims at the median"
    return f"{aim}; test is {figure(excess)} above the floor."


def experiment() -> Experiment:
    return Experiment(
        name="losses",
        summary="Squared against absolute loss, under skewed noise",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("loss",),
        printed=("below",),
    )
