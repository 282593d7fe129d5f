"""The degree pushed far past n, taking the shortest coefficients that fit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import figure
from tutor.core.plots import cursor, floor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.regression import standard_metrics
from tutor.ml.numerics.arnoldi import Fits, orthonormal_basis
from tutor.ml.numerics.bases import FAMILIES, shortest_coefficients
from tutor.ml.numerics.quadrature import quadrature
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import X_AXIS, draw
from tutor.ml.worlds.targets import TARGET, target_named

DEGREES = (*range(1, 31), 35, 40, 50, 64, 80, 100, 125, 160, 200, 250, 300)
NODES, WEIGHTS = quadrature(DEGREES[-1] + 1)  # exact for the square of the highest degree
BASIS = Switch("basis", "the features whose coefficients are kept short", "legendre", tuple(FAMILIES))
METRICS = standard_metrics("train", "test", "excess", "best_test") | {
    "best_degree": Metric("the degree from 1 to n − 1 with the lowest test risk on this sample", reveals=("test",)),
    "norm": Metric("the length of the vector of coefficients"),
}


@dataclass(frozen=True, eq=False)
class Problem:
    """Signal and errors are solved apart, so that turning the noise solves nothing again."""

    basis: str
    x: Array
    signal: Array
    errors: Array
    truth: Array  # at NODES
    fits: tuple[Fits, Fits]
    equations: Array


def run(settings: Settings) -> Iterator[View]:
    n, noise, degree = settings["n"], settings["noise"], settings["degree"]
    problem = _problem(n, settings["seed"], settings["target"], settings["basis"])
    degrees = tuple(sorted({*DEGREES, degree}))
    coefficients, curves = (both[0] + noise * both[1] for both in _solved(problem, degrees))
    excess, train = (curves - problem.truth) ** 2 @ WEIGHTS, np.zeros(len(degrees))
    train[: n - 2] = problem.fits[0].plus(noise, problem.fits[1]).training_risks()[1:-1]
    test, row, best = excess + noise**2, degrees.index(degree), int(np.argmin(excess[: n - 1]))
    metrics = {
        "train": float(train[row]),
        "test": float(test[row]),
        "excess": float(excess[row]),
        "best_test": float(test[best]),
        "best_degree": degrees[best],
        "norm": float(np.linalg.norm(coefficients[row])),
    }
    y, along = problem.signal + noise * problem.errors, np.array(degrees, float)
    picture = (
        Series("data", "data", problem.x, y),
        Series("fit", "fit", NODES, curves[row]),
        Series("truth", "truth", NODES[::4], problem.truth[::4]),
    )
    risks = Series("train", "train", along, train), Series("test", "test", along, test), floor(noise**2), cursor(degree)
    across = Axis("degree", 1, DEGREES[-1], log=True, ticks=(1, 3, 10, 30, 100, 300))
    yield View(
        metrics,
        Chart("", X_AXIS, Y_AXIS, picture),
        Chart("risk", across, Axis("risk", 0.03, 30, log=True), risks),
        _coach(metrics, n, degree),
        problem.x,
        y,
    )


@cached(len(FAMILIES))
def _features(basis: str) -> Array:
    return FAMILIES[basis].values(NODES, DEGREES[-1])


@cached()
def _problem(n: int, seed: int, name: str, basis: str) -> Problem:
    (x, errors), target = draw(seed, n), target_named(name, seed)
    q, signal = orthonormal_basis(x, n - 1), target(x)
    equations = FAMILIES[basis].equations(x, q.on_sample, DEGREES[-1])
    return Problem(basis, x, signal, errors, target(NODES), q.project(np.stack([signal, errors])).apart(), equations)


@cached()
def _solved(problem: Problem, degrees: tuple[int, ...]) -> tuple[Array, Array]:
    """Coefficients, and values at NODES, each (signal or errors, degrees, ...)."""
    parts = np.column_stack([fits.weights for fits in problem.fits])
    coefficients = np.zeros((2, len(degrees), DEGREES[-1] + 1))
    for row, degree in enumerate(degrees):
        coefficients[:, row, : degree + 1] = shortest_coefficients(problem.equations, parts, degree).T
    return coefficients, coefficients @ _features(problem.basis)


def _coach(metrics: Mapping[str, float], n: int, degree: int) -> str:
    if degree < n - 1:
        return f"Least squares: {degree + 1} coefficients are too few to hit all {n} points."
    if degree == n - 1:
        return f"At the threshold: exactly one curve of this degree hits all {n} points."
    best = f"{metrics['best_degree']} is best, with test risk {figure(metrics['best_test'])}"
    return f"Minimum norm. Of the degrees below n, {best}."


def experiment() -> Experiment:
    # With no noise at all, the risk near the threshold would be nothing but magnified rounding error.
    main = N.within(3, 30).starting_at(20), NOISE.within(0.05, 2), replace(DEGREE, stops=DEGREES)
    summary = "Push the degree far past n, to 300"
    return Experiment("double-descent", summary, (*main, BASIS, TARGET, SEED), METRICS, run, ("basis",), ("norm",))
