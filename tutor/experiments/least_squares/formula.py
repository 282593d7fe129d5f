"""The formula (XᵀX)⁻¹Xᵀy taken literally, beside the stable fit."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.text import counted
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.regression import Regression, regression
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.topics.least_squares import design_matrix
from tutor.ml.topics.literal_formula import correct_digits, leading_inverses, literal_predictions
from tutor.ml.worlds.line import GRID, X_AXIS, draw

# Runge's function needs a high degree, and is plain arithmetic: the last bit of a sine varies between machines.
TARGET = "runge"
TOP_DEGREE = DEGREE.stops[-1]
MOST_DIGITS = 12  # past this the stable fit has rounding errors of its own
Y_AXIS = Axis("y", -0.5, 1.5)
RISK_AXIS = Axis("risk", 1e-4, 100, log=True)

# Until the formula has lost its digits, the two training risks are the same.
METRICS = {
    "train": Metric("the training risk of the formula's fit; none if XᵀX is singular", reveals=("stable_train",)),
    "test": Metric("the exact test risk of the formula's fit"),
    "stable_train": Metric("the training risk of the same fit by a stable method", reveals=("train",)),
    "digits": Metric(
        f"the digits to which the formula's curve agrees with the stable one, counted up to {MOST_DIGITS}"
    ),
}


@dataclass(frozen=True, eq=False)
class LiteralFits:
    """The formula's fits by degree. They are NaN where there is no inverse."""

    curves: Array  # at GRID
    train: Array
    test: Array


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    degree = settings["degree"]
    stable = regression({**settings, "target": TARGET})
    literal = _literal_fits(stable, settings["seed"])
    digits = correct_digits(literal.curves[degree], stable.curves[degree], MOST_DIGITS)
    train = float(literal.train[degree])
    least = float(stable.train[degree])
    series = (
        Series("data", "data", stable.x, stable.y),
        Series("fit", "formula", GRID, literal.curves[degree]),
        Series("contender", "stable", GRID, stable.curves[degree], shows="fit"),
    )
    stable_train = Series("contender", "stable", np.arange(TOP_DEGREE + 1.0), stable.train, shows="stable_train")
    yield View(
        metrics={"train": train, "test": float(literal.test[degree]), "stable_train": least, "digits": digits},
        picture=Chart("", X_AXIS, Y_AXIS, series),
        risks=risk_by_degree(literal.train, literal.test, degree, stable_train, axis=RISK_AXIS),
        coach=_coach(is_singular=degree >= n, digits=digits, train=train, least=least),
        x=stable.x,
        y=stable.y,
    )


@cached()
def _design_and_inverses(n: int, seed: int) -> tuple[Array, Array]:
    """Build X, and invert XᵀX at each degree below n. The noise changes neither."""
    x, _ = draw(seed, n)
    design = design_matrix(x, min(TOP_DEGREE, n - 1))
    return design, leading_inverses(design)


@cached()
def _literal_fits(stable: Regression, seed: int) -> LiteralFits:
    """Fit the stable fit's sample by the formula."""
    n = stable.x.size
    design, inverses = _design_and_inverses(n, seed)
    points = np.concatenate([NODES, GRID, stable.x])
    predictions = np.full((TOP_DEGREE + 1, points.size), np.nan)
    predictions[:n] = literal_predictions(inverses, design, stable.y, points)
    predictions[np.isinf(predictions)] = np.nan
    at_nodes, curves, on_sample = np.split(predictions, [NODES.size, NODES.size + GRID.size], axis=1)
    return LiteralFits(
        curves=curves,
        train=rounded_to_zero(np.mean((on_sample - stable.y) ** 2, axis=1)),
        test=excess_risk(at_nodes, stable.target(NODES)) + stable.noise**2,
    )


def _coach(is_singular: bool, digits: int, train: float, least: float) -> str:
    if is_singular:
        return "XᵀX is singular, so the formula gives no fit at all."
    if np.isnan(train):
        return "Rounding has made XᵀX singular, so the formula gives no fit at all."
    if digits == MOST_DIGITS:
        return f"The formula agrees with the stable fit to {digits} digits or more."
    if digits > 0:
        return f"Rounding leaves the formula's curve with {counted(digits, 'correct digit')}."
    if train > 2 * least:
        return f"No digit is right: the formula trains at {figure(train)}, where {figure(least)} is possible."
    return "No digit is right: rounding has moved the curve by over a tenth of its size."


def experiment() -> Experiment:
    return Experiment(
        name="formula",
        summary="Watch (XᵀX)⁻¹Xᵀy lose its digits to rounding",
        knobs=(N.within(1, 400).starting_at(50), NOISE.starting_at(0.05), DEGREE.starting_at(10), SEED),
        metrics=METRICS,
        run=run,
        printed=("digits",),
    )
