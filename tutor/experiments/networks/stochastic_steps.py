"""Gradient descent on a few random points at a time, towards the least-squares polynomial."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch, evenly
from tutor.core.plots import floor, level, risk_along
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.networks.curves import ANY_CURVE, curve_world
from tutor.ml.numerics.quadrature import NODES
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.streams import Purpose, stream
from tutor.ml.topics.stochastic import settled_variance, stochastic_descent
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.line import GRID, X_AXIS

MOST_STEPS = 100
TOP_DEGREE = 5
STEPS = Dial("steps", "the number of steps taken from θ = 0", MOST_STEPS, (*range(10), *range(10, MOST_STEPS + 1, 5)))
RATE = evenly("rate", "the step size α", 0.1, 0.05, 1, 0.05, label="rate α")
BATCH = Dial("batch", "B, the number of points drawn for each step", 5, (1, 2, 5, 10, 20, 50, 100), label="batch B")
SHOW = Switch("show", "the picture: the curve, or its constant θ at each step", "curve", ("curve", "trace"))
STEPS_AXIS = Axis("steps", 0, MOST_STEPS, whole=True)

METRICS = {
    "train": Metric("the training risk on the whole sample, after these steps", reveals=("least",)),
    "test": Metric("the exact test risk after these steps"),
    "least": Metric("the least training risk of this degree; at degree 0, σ², the variance of the sample's y"),
    "variance": Metric("the mean squared distance from the least-squares fit, in the long run; inf if it grows"),
    "jitter": Metric("the root-mean-square distance from that fit, over the later half of these steps"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class OrthonormalProblem:
    """A sample, and polynomials that are orthonormal on it. The first of them is the constant 1."""

    x: Array
    y: Array
    features: Array  # (n, k)
    best: Array  # the least-squares θ
    at_nodes: Array  # (NODES, k)
    on_grid: Array  # (GRID, k)


def run(settings: Settings) -> Iterator[View]:
    world = curve_world(settings)
    steps = settings["steps"]
    problem = _problem(world, settings["n"], settings["degree"])
    batches = stream(world.seed, Purpose.BATCH_ROWS).integers(settings["n"], size=(MOST_STEPS, settings["batch"]))
    thetas = stochastic_descent(problem.features, problem.y, settings["rate"], batches)

    residuals = problem.y - problem.features @ problem.best
    least = np.mean(residuals**2)
    with np.errstate(over="ignore", invalid="ignore"):
        above = np.sum((thetas - problem.best) ** 2, axis=1)
        excess = world.target.distance_of_polynomials(thetas @ problem.at_nodes.T)
    train = rounded_to_zero(least + above)
    test = rounded_to_zero(excess) + world.floor
    variance = settled_variance(problem.features, residuals, settings["rate"], settings["batch"])
    metrics = {
        "train": float(train[steps]),
        "test": float(test[steps]),
        "least": float(rounded_to_zero(np.array(least))),
        "variance": float(rounded_to_zero(np.array(variance))),
        "jitter": math.sqrt(rounded_to_zero(above[steps // 2 : steps + 1].mean())),
    }

    counts = np.arange(steps + 1.0)
    taken = slice(steps + 1)
    is_trace = settings["show"] == "trace"
    yield View(
        metrics,
        _trace(world, problem, thetas[taken, 0]) if is_trace else _curves(world, problem, thetas[steps]),
        risk_along(STEPS_AXIS, counts, train[taken], test[taken], steps, floor(world.floor), axis=world.risk_axis),
        _coach(settings, metrics["variance"]),
        x=problem.x,
        y=problem.y,
    )


@cached()
def _problem(world: CurveWorld, n: int, degree: int) -> OrthonormalProblem:
    sample = world.sample(n)
    x = sample.x[:, 0]
    triangle = np.linalg.qr(legvander(x, degree) / n**0.5).R
    change_of_basis = np.linalg.inv(triangle) * np.sign(triangle.diagonal())
    features = legvander(x, degree) @ change_of_basis
    return OrthonormalProblem(
        x=x,
        y=sample.y,
        features=features,
        best=sample.y @ features / n,
        at_nodes=legvander(NODES, degree) @ change_of_basis,
        on_grid=legvander(GRID, degree) @ change_of_basis,
    )


def _curves(world: CurveWorld, problem: OrthonormalProblem, theta: Array) -> Chart:
    """Draw the fit so far, beside the least-squares fit."""
    series = (
        Series("data", "data", problem.x, problem.y),
        Series("fit", "fit", GRID, problem.on_grid @ theta),
        world.truth,
        Series("rival", "ERM", GRID, problem.on_grid @ problem.best, shows="fit"),
    )
    return Chart("", X_AXIS, world.y_axis, series)


def _trace(world: CurveWorld, problem: OrthonormalProblem, constants: Array) -> Chart:
    """Draw the constant's coefficient at each step. Its least-squares value is the mean of y."""
    series = (
        Series("fit", "θ", np.arange(constants.size, dtype=float), constants),
        level(float(problem.best[0]), "mean of y"),
    )
    return Chart("", STEPS_AXIS, Axis("θ", min(0, world.y_axis.low), max(0, world.y_axis.high)), series)


def _coach(settings: Settings, variance: float) -> str:
    if variance == math.inf:
        return "These steps are too long for this batch: the jumps never settle."
    if variance == 0:
        return "The best fit matches every point, so all batches agree on where it is."
    return f"Each step sees {settings['batch']} drawn from {settings['n']:,} points, so its gradient is noisy."


def experiment() -> Experiment:
    degree = DEGREE.within(0, TOP_DEGREE)
    return Experiment(
        name="stochastic-steps",
        summary="Descend on a few random points at a time",
        knobs=(N.within(10, 10_000), NOISE, degree, STEPS, RATE, BATCH, SHOW, ANY_CURVE, SEED),
        metrics=METRICS,
        run=run,
        featured=("steps", "rate", "batch"),
        printed=("variance",),
    )
