"""Tuning on a test set: many fits are scored on the same few fresh points, and the lowest score wins."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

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
FEW = 50  # so many test points can be drawn over the curves without burying them
METRICS = {
    "train": Metric("the winner's training risk"),
    "test": Metric("the winner's exact risk on fresh points"),
    "score": Metric("the winner's mean squared error on the test set that chose it"),
}


def run(settings: Settings) -> Iterator[View]:
    noise, degree, tries = settings["noise"], settings["degree"], settings["tries"]
    x, y, coefficients, train, test = _entries(settings["n"], noise, degree, settings["seed"])
    fresh_x, errors = draw(settings["seed"], settings["points"])
    fresh_y = TRUTH(fresh_x) + noise * errors
    scores = np.mean((coefficients @ legvander(fresh_x, degree).T - fresh_y) ** 2, axis=1)
    winner, leaders = np.argmin(scores[:tries]), [np.argmin(scores[:stop]) for stop in TRIES.stops]
    metrics = {"train": float(train[winner]), "test": float(test[winner]), "score": float(scores[winner])}
    picture = (
        Series("mark" if fresh_x.size <= FEW else "fresh", "test set", fresh_x, fresh_y),
        Series("fit", "winner", GRID, legvander(GRID, degree) @ coefficients[winner]),
        Series("truth", "truth", GRID, TRUTH(GRID)),
    )
    stops = np.array(TRIES.stops, float)
    risks = (
        Series("train", "train", stops, train[leaders]),
        Series("test", "test", stops, test[leaders]),
        Series("validation", "score", stops, scores[leaders]),
        floor(noise**2),
        cursor(tries),
    )
    yield View(
        metrics,
        Chart("", X_AXIS, Y_AXIS, picture),
        Chart("", Axis("tries", 1, stops[-1], log=True), Axis("risk", 0.01, 1, log=True), risks),
        _coach(metrics, noise, tries),
        x[winner],
        y[winner],
    )


@cached()
def _entries(n: int, noise: float, degree: int, seed: int) -> tuple[Array, Array, Array, Array, Array]:
    """Each entry's x, y, Legendre coefficients and two risks. Coefficients are quick to score on a large test set."""
    x, errors = draw_batch(seed, n, TRIES.stops[-1])
    y, anchors = TRUTH(x) + noise * errors, leggauss(degree + 1)[0]
    fits = fit_all_degrees(x, y, degree, anchors)
    coefficients = fits.predictions()[:, degree] @ np.linalg.inv(legvander(anchors, degree)).T
    test = excess_risk(coefficients @ legvander(NODES, degree).T, TRUTH(NODES)) + noise**2
    return x, y, coefficients, fits.training_risks()[:, degree], test


def _coach(metrics: Mapping[str, float], noise: float, tries: int) -> str:
    score, test = figure(metrics["score"]), figure(metrics["test"])
    if tries == 1:
        return "Nothing was chosen, so this score is right on average over test sets."
    if metrics["score"] < noise**2:
        return f"The winner scores {score}, yet no predictor's risk is below {figure(noise**2)}."
    return f"The best of {tries} scores {score} on the test set; its exact risk is {test}."


def experiment() -> Experiment:
    n = replace(N.within(10, 100).starting_at(15), meaning="the number of training points for each fit")
    knobs = (n, NOISE, DEGREE.within(0, 8).starting_at(5), TRIES, TEST_POINTS, SEED)
    summary = "Pick the best of many fits on one small test set"
    return Experiment("contest", summary, knobs, METRICS, run, ("tries", "points"), ("score",))
