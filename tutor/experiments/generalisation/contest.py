"""Tuning on a test set: many fits are scored on the same few fresh points, and the lowest score wins."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.polynomial.legendre import leggauss, legvander

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings
from tutor.core.numbers import figure
from tutor.core.plots import cursor, floor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.ml.numerics.arnoldi import fit_all_degrees
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS, draw, draw_batch
from tutor.ml.worlds.targets import TARGETS

TRUTH = TARGETS["sine"]
TRIES = Dial("tries", "how many fits compete, each from a sample of its own", 200, (1, 2, 5, 10, 20, 50, 100, 200))
TEST_POINTS = Dial("points", "the size of the test set that scores them", 10, (5, 10, 20, 50, 100, 200, 500, 1000))
TRIES_AXIS = Axis("tries", 1, TRIES.stops[-1], log=True)
RISK_AXIS = Axis("risk", 0.01, 1, log=True)
FEW = 50  # so many test points can be drawn over the curves without burying them
METRICS = {
    "train": Metric("the winner's training risk"),
    "test": Metric("the winner's exact risk on fresh points"),
    "score": Metric("the winner's mean squared error on the test set that chose it", reveals=("validation",)),
}


@dataclass(frozen=True, eq=False)
class Contestants:
    """Every fit that may compete, each with a sample of its own. The arrays are by fit."""

    x: Array
    y: Array
    coefficients: Array  # of Legendre polynomials, which are quick to score on a large test set
    train: Array
    test: Array


def run(settings: Settings) -> Iterator[View]:
    noise = settings["noise"]
    degree = settings["degree"]
    tries = settings["tries"]
    fits = _contestants(settings["n"], noise, degree, settings["seed"])
    fresh_x, errors = draw(settings["seed"], settings["points"])
    fresh_y = TRUTH(fresh_x) + noise * errors
    guesses = fits.coefficients @ legvander(fresh_x, degree).T
    scores = np.mean((guesses - fresh_y) ** 2, axis=1)

    winner = np.argmin(scores[:tries])
    metrics = {"train": float(fits.train[winner]), "test": float(fits.test[winner]), "score": float(scores[winner])}
    series = (
        Series("mark" if fresh_x.size <= FEW else "fresh", "test set", fresh_x, fresh_y, shows="fresh"),
        Series("fit", "winner", GRID, legvander(GRID, degree) @ fits.coefficients[winner]),
        Series("truth", "truth", GRID, TRUTH(GRID)),
    )

    counts = sorted({*TRIES.stops, tries})  # the winner can change at any count, so a typed one is charted too
    winners = [np.argmin(scores[:count]) for count in counts]
    along = np.array(counts, float)
    risks = (
        Series("train", "train", along, fits.train[winners]),
        Series("test", "test", along, fits.test[winners]),
        Series("validation", "score", along, scores[winners], shows="score"),
        floor(noise**2),
        cursor(tries),
    )
    yield View(
        metrics=metrics,
        picture=Chart("", X_AXIS, Y_AXIS, series),
        risks=Chart("", TRIES_AXIS, RISK_AXIS, risks),
        coach=_coach(metrics, noise, tries),
        x=fits.x[winner],
        y=fits.y[winner],
    )


@cached()
def _contestants(n: int, noise: float, degree: int, seed: int) -> Contestants:
    x, errors = draw_batch(seed, n, count=TRIES.stops[-1])
    y = TRUTH(x) + noise * errors
    # A polynomial's values at degree + 1 Gauss points give its coefficients with no loss of digits.
    anchors, _ = leggauss(degree + 1)
    fits = fit_all_degrees(x, y, degree, anchors)
    coefficients = fits.predictions()[:, degree] @ np.linalg.inv(legvander(anchors, degree)).T
    excess = excess_risk(coefficients @ legvander(NODES, degree).T, TRUTH(NODES))
    return Contestants(
        x=x,
        y=y,
        coefficients=coefficients,
        train=fits.training_risks()[:, degree],
        test=excess + noise**2,
    )


def _coach(metrics: Mapping[str, float], noise: float, tries: int) -> str:
    if tries == 1:
        return "Nothing was chosen, so this score is right on average over test sets."
    score = figure(metrics["score"])
    lowest = figure(noise**2)
    if float(score) < float(lowest):  # as printed, so that the sentence never sets a number against itself
        return f"The winner scores {score}, yet no predictor's risk is below {lowest}."
    return f"The best of {tries} scores {score} on the test set; its exact risk is {figure(metrics['test'])}."


def experiment() -> Experiment:
    n = replace(N.within(10, 100).starting_at(15), meaning="the number of training points for each fit")
    return Experiment(
        name="contest",
        summary="Pick the best of many fits on one small test set",
        knobs=(n, NOISE, DEGREE.within(0, 8).starting_at(5), TRIES, TEST_POINTS, SEED),
        metrics=METRICS,
        run=run,
        featured=("tries", "points"),
        printed=("score",),
    )
