"""The formula (XᵀX)⁻¹Xᵀy taken literally, beside the stable fit."""

from collections.abc import Iterator

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.regression import POINTS, TOP_DEGREE, regression
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.topics.least_squares import design_matrix
from tutor.ml.topics.literal_formula import correct_digits, leading_inverses, literal_predictions
from tutor.ml.worlds.line import GRID, X_AXIS, draw

# Runge's function needs a high degree, and is plain arithmetic: the last bit of a sine varies between machines.
TARGET = "runge"
MOST_DIGITS = 12  # past this the stable fit has rounding errors of its own

METRICS = {
    "train": Metric("the training risk of the formula's fit; none if XᵀX is singular"),
    "test": Metric("the exact test risk of the formula's fit"),
    "stable_train": Metric("the training risk of the same fit by a stable method"),
    "digits": Metric(
        f"the digits to which the formula's curve agrees with the stable one, counted up to {MOST_DIGITS}"
    ),
}


def run(settings: Settings) -> Iterator[View]:
    n, degree = settings["n"], settings["degree"]
    fitted = regression({**settings, "target": TARGET})
    curves, train, test = _literal(n, settings["seed"], settings["noise"])
    digits = correct_digits(curves[degree], fitted.curves[degree], MOST_DIGITS)
    own, least = float(train[degree]), float(fitted.train[degree])
    picture = (
        Series("data", "data", fitted.x, fitted.y),
        Series("fit", "formula", GRID, curves[degree]),
        Series("rival", "stable", GRID, fitted.curves[degree]),
    )
    stable = Series("rival", "stable", np.arange(TOP_DEGREE + 1.0), fitted.train)
    yield View(
        {"train": own, "test": float(test[degree]), "stable_train": least, "digits": digits},
        Chart("", X_AXIS, Axis("y", -0.5, 1.5), picture),
        risk_by_degree(train, test, degree, stable, axis=Axis("risk", 1e-4, 100, log=True)),
        "XᵀX is singular, so the formula gives no fit at all." if degree >= n else _coach(digits, own, least),
        fitted.x,
        fitted.y,
    )


@cached()
def _inverted(n: int, seed: int) -> tuple[Array, Array]:
    design = design_matrix(draw(seed, n)[0], min(TOP_DEGREE, n - 1))
    return design, leading_inverses(design)


@cached()
def _literal(n: int, seed: int, noise: float) -> tuple[Array, Array, Array]:
    """Curves, training risks and test risks by degree; NaN where there is no inverse."""
    fitted = regression({"n": n, "seed": seed, "noise": noise, "target": TARGET})
    design, inverses = _inverted(n, seed)
    predictions = np.full((TOP_DEGREE + 1, POINTS.size + n), np.nan)
    predictions[:n] = literal_predictions(inverses, design, fitted.y, np.concatenate([POINTS, fitted.x]))
    predictions[np.isinf(predictions)] = np.nan
    at_nodes, curves, on_sample = np.split(predictions, [NODES.size, POINTS.size], axis=1)
    train = rounded_to_zero(np.mean((on_sample - fitted.y) ** 2, axis=1))
    return curves, train, excess_risk(at_nodes, fitted.target(NODES)) + noise**2


def _coach(digits: int, train: float, least: float) -> str:
    if np.isnan(train):
        return "Rounding has made XᵀX singular, so the formula gives no fit at all."
    if digits == MOST_DIGITS:
        return f"The formula agrees with the stable fit to {digits} digits or more."
    if digits:
        return f"Rounding leaves the formula's curve with {digits} correct digit{'s' * (digits > 1)}."
    if train > 2 * least:
        return f"No digit is right: the formula trains at {figure(train)}, where {figure(least)} is possible."
    return "No digit is right: rounding has moved the curve by over a tenth of its size."


def experiment() -> Experiment:
    knobs = (N.within(1, 400).starting_at(50), NOISE.starting_at(0.05), DEGREE.starting_at(10), SEED)
    summary = "Watch (XᵀX)⁻¹Xᵀy lose its digits to rounding"
    return Experiment("formula", summary, knobs, METRICS, run, printed=("digits",))
