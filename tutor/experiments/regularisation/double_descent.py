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
TOP_DEGREE = DEGREES[-1]
NODES, WEIGHTS = quadrature(TOP_DEGREE + 1)  # exact for the square of the highest degree
DEGREE_AXIS = Axis("degree", 1, TOP_DEGREE, log=True, ticks=(1, 3, 10, 30, 100, 300))
BASIS = Switch("basis", "the features whose coefficients are kept short", "legendre", tuple(FAMILIES))
SHOW = Switch("show", "the picture: the fit, or bias² and variance by degree", "fit", ("fit", "parts"))
METRICS = standard_metrics("train", "test", "excess", "best_degree", "best_test") | {
    "norm": Metric("the length of the vector of coefficients", label="norm ‖θ‖"),
    # With noise², these two add up to the mean test risk on the sample's inputs.
    "bias2": Metric(
        "bias²: the mean squared distance from the truth to the average fit on these inputs",
        reveals=("test",),
        label="bias²",
    ),
    "variance": Metric("the mean squared distance from a fit to that average, over all noise", reveals=("test",)),
}


@dataclass(frozen=True, eq=False)
class Problem:
    """One sample, with signal and errors kept apart, so that turning the noise solves nothing again."""

    basis: str
    x: Array
    signal: Array
    errors: Array
    truth: Array  # at NODES
    signal_fits: Fits
    error_fits: Fits
    equations: Array


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    noise = settings["noise"]
    degree = settings["degree"]
    problem = _problem(n, settings["seed"], settings["target"], settings["basis"])
    # The logarithmic axis has no place for degree 0, but a constant can still be the best fit.
    degrees = tuple(sorted({0, *DEGREES, degree}))
    row = degrees.index(degree)

    coefficients, curves = _solved(problem, degrees)
    fits = curves[0] + noise * curves[1]
    excess = (fits - problem.truth) ** 2 @ WEIGHTS
    test = excess + noise**2
    train = np.zeros(len(degrees))  # from degree n − 1 on, every point is hit
    train[: n - 1] = problem.signal_fits.plus(noise, problem.error_fits).training_risks()[:-1]
    # A fit is linear in y, so the average fit is the fit to the signal alone.
    bias2 = (curves[0] - problem.truth) ** 2 @ WEIGHTS
    best = int(np.argmin(excess[:n]))
    metrics = {
        "train": float(train[row]),
        "test": float(test[row]),
        "excess": float(excess[row]),
        "best_degree": best,
        "best_test": float(test[best]),
        "norm": float(np.linalg.norm(coefficients[0, row] + noise * coefficients[1, row])),
        "bias2": float(bias2[row]),
        "variance": noise**2 * _unit_variance(problem, degree),
    }

    y = problem.signal + noise * problem.errors
    charted = np.array(degrees[1:], float)
    if settings["show"] == "parts":
        variance = noise**2 * np.array([_unit_variance(problem, each) for each in degrees[1:]])
        parts = (
            Series("bias", "bias²", charted, bias2[1:], shows="bias2"),
            Series("variance", "variance", charted, variance),
            cursor(degree),
        )
        picture = Chart("", DEGREE_AXIS, Axis("", 0.003, 0.3, log=True), parts)
    else:
        data = Series("data", "data", problem.x, y)
        truth = Series("truth", "truth", NODES[::4], problem.truth[::4])
        picture = Chart("", X_AXIS, Y_AXIS, (data, Series("fit", "fit", NODES, fits[row]), truth))
    risks = (
        Series("train", "train", charted, train[1:]),
        Series("test", "test", charted, test[1:]),
        floor(noise**2),
        cursor(degree),
    )
    yield View(
        metrics,
        picture,
        risks=Chart("risk", DEGREE_AXIS, Axis("risk", 0.03, 30, log=True), risks),
        coach=_coach(metrics, n, degree),
        x=problem.x,
        y=y,
    )


@cached(len(FAMILIES))
def _features(basis: str) -> Array:
    """Evaluate the basis at NODES: (degrees, nodes)."""
    return FAMILIES[basis].values(NODES, TOP_DEGREE)


@cached()
def _problem(n: int, seed: int, target_name: str, basis: str) -> Problem:
    x, errors = draw(seed, n)
    target = target_named(target_name, seed)
    signal = target(x)
    orthonormal = orthonormal_basis(x, n - 1)
    signal_fits, error_fits = orthonormal.project(np.stack([signal, errors])).apart()
    return Problem(
        basis,
        x,
        signal=signal,
        errors=errors,
        truth=target(NODES),
        signal_fits=signal_fits,
        error_fits=error_fits,
        equations=FAMILIES[basis].equations(x, orthonormal.on_sample, TOP_DEGREE),
    )


@cached()
def _solved(problem: Problem, degrees: tuple[int, ...]) -> tuple[Array, Array]:
    """Fit the signal and the errors. Gives coefficients, and values at NODES, each (signal or errors, degrees, ...)."""
    parts = np.column_stack([problem.signal_fits.weights, problem.error_fits.weights])
    coefficients = np.zeros((2, len(degrees), TOP_DEGREE + 1))
    for row, degree in enumerate(degrees):
        coefficients[:, row, : degree + 1] = shortest_coefficients(problem.equations, parts, degree).T
    return coefficients, coefficients @ _features(problem.basis)


@cached(2 * len(DEGREES))
def _unit_variance(problem: Problem, degree: int) -> float:
    """Work out the variance of the fit on these inputs, for a noise of 1.

    The errors' parts along the sample's n orthonormal polynomials are independent, each of variance 1. So the fit's
    variance is the sum of the mean squares of the fits to each part alone.
    """
    coefficients = shortest_coefficients(problem.equations, np.eye(problem.x.size), degree)
    curves = coefficients.T @ _features(problem.basis)[: degree + 1]
    return float(np.sum(curves**2 @ WEIGHTS))


def _coach(metrics: Mapping[str, float], n: int, degree: int) -> str:
    if degree < n - 1:
        return f"Least squares: {degree + 1} coefficients are too few to hit all {n} points."
    if degree == n - 1:
        return f"At the threshold: exactly one curve of this degree hits all {n} points."
    best = "a constant" if metrics["best_degree"] == 0 else str(metrics["best_degree"])
    return f"Minimum norm. Of the degrees below n, {best} is best: test risk {figure(metrics['best_test'])}."


def experiment() -> Experiment:
    knobs = (
        N.within(3, 30).starting_at(20),
        NOISE.within(0.05, 2),  # with none, the risk near the threshold would be only magnified rounding error
        replace(DEGREE, stops=DEGREES),
        BASIS,
        SHOW,
        TARGET,
        SEED,
    )
    summary = "Push the degree far past n, to 300"
    return Experiment("double-descent", summary, knobs, METRICS, run, featured=("basis",), printed=("norm",))
