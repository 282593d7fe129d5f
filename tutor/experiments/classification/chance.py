"""Logistic regression on one input, scored by log loss against a known chance."""

from collections.abc import Iterator

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, evenly
from tutor.core.numbers import figure
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import SEED
from tutor.core.view import Array, View
from tutor.experiments.classification.on_the_line import (
    COEFFICIENTS,
    FLIPS,
    LOG_LOSS_AXIS,
    LOG_RISKS,
    MISTAKES,
    POINTS,
    SCORE_DEGREE,
    SHAPE,
    chance_chart,
    floor_of,
    line_of,
)
from tutor.ml.models.logistic import Logistic
from tutor.ml.sample import Sample
from tutor.ml.topics.chances import ChanceLine, intercept_and_slope, log_loss_on, mistakes_on

BOLDNESS = evenly("boldness", "what the fitted log odds are multiplied by", 1, 0.25, 4, 0.25)
METRICS = {
    **LOG_RISKS,
    **COEFFICIENTS,
    "mistakes": MISTAKES,
    "error_rate": Metric("the chance that a fresh point is on the wrong side"),
}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    line = line_of(settings)
    sample, fitted = _fits(line, settings["n"], settings["seed"])
    series = settings["boldness"] * fitted
    present = series[[degree]]
    train = log_loss_on(sample, series)
    test = line.log_risks(series)
    intercept, slope = intercept_and_slope(series[degree])
    metrics = {
        "train": float(train[degree]),
        "test": float(test[degree]),
        "lowest": line.least_log_risk,
        "intercept": intercept,
        "slope": slope,
        "mistakes": float(mistakes_on(sample, present)[0]),
        "error_rate": float(line.error_rates(present)[0]),
    }
    if metrics["mistakes"] == 0:
        coach = "No point is misclassified, so only a penalty of 1e-6 keeps the fit finite."
    else:
        excess = max(0.0, metrics["test"] - metrics["lowest"])
        coach = f"The test log loss is {figure(excess)} above that of the true chance."
    yield View(
        metrics=metrics,
        picture=chance_chart(line, sample, series[degree]),
        risks=risk_by_degree(train, test, degree, floor_of(metrics), axis=LOG_LOSS_AXIS),
        coach=coach,
        x=sample.x[:, 0],
        y=sample.y,
    )


@cached(2)
def _fits(line: ChanceLine, n: int, seed: int) -> tuple[Sample, Array]:
    """Draw a sample, and give the fitted score of every degree."""
    sample = line.sample(n, seed)
    return sample, np.asarray(Logistic().path(sample, tuple(SCORE_DEGREE.stops)).coefficients)


def experiment() -> Experiment:
    return Experiment(
        name="chance",
        summary="Fit the chance of a label, and score it by log loss",
        knobs=(POINTS.starting_at(100), FLIPS, SCORE_DEGREE, BOLDNESS, SHAPE, SEED),
        metrics=METRICS,
        run=run,
        printed=("intercept", "slope"),
    )
