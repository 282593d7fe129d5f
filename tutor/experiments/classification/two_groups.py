"""Logistic regression where x is only ever 0 or 1, so that the fit can be worked out by hand."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import SEED
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.classification.on_the_line import (
    COEFFICIENTS,
    FLIPS,
    LOG_LOSS_AXIS,
    LOG_RISKS,
    POINTS,
    SCORE_DEGREE,
    floor_of,
)
from tutor.experiments.reveals import also_revealing
from tutor.ml.loss import ZERO_ONE
from tutor.ml.models.logistic import Logistic
from tutor.ml.sample import Sample
from tutor.ml.topics.chances import (
    after_flips,
    chance_of,
    labels_with,
    least_log_loss,
    log_loss,
    log_loss_on,
    scores_at,
)
from tutor.ml.worlds.stripes import LABEL_AXIS

GROUPS = np.array([0.0, 1.0])
CHANCES = np.array([0.2, 0.7])  # of a 1 in each group, before any flip
X_AXIS = Axis("x", -1, 2, ticks=(-1, 0, 1, 2))
GRID = np.linspace(X_AXIS.low, X_AXIS.high, 97)
FAN = 0.11  # between the points of one group and label, as they are drawn
WIDEST_FAN = 0.9

METRICS = {
    **LOG_RISKS,
    **also_revealing(COEFFICIENTS, intercept=("slope",)),
    "ones_at_0": Metric("how many of the points at x = 0 have the label 1"),
    "ones_at_1": Metric("how many of the points at x = 1 have the label 1"),
}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    chances = after_flips(CHANCES, settings["noise"])
    group = np.arange(settings["n"]) % 2
    sample = Sample(GROUPS[group, None], labels_with(chances[group], settings["seed"]), ZERO_ONE)
    series = Logistic().path(sample, (0, 1)).coefficients
    train = log_loss_on(sample, series)
    test = log_loss(scores_at(series, GROUPS), chances).mean(axis=1)
    ones = np.bincount(group, sample.y)
    shares = ones / np.bincount(group)
    metrics = {
        "train": float(train[degree]),
        "test": float(test[degree]),
        "lowest": float(least_log_loss(chances).mean()),
        "intercept": float(series[degree, 0]),
        "slope": float(series[degree, 1]),
        "ones_at_0": int(ones[0]),
        "ones_at_1": int(ones[1]),
    }
    drawn = (
        Series("data", "data", _fanned(sample), sample.y),
        Series("fit", "fit", GRID, chance_of(scores_at(series, GRID)[degree])),
        Series("mark", "share of ones", GROUPS, shares),
    )
    yield View(
        metrics=metrics,
        picture=Chart("", X_AXIS, LABEL_AXIS, drawn),
        risks=risk_by_degree(train, test, degree, floor_of(metrics), axis=LOG_LOSS_AXIS),
        coach=_coach(degree, shares),
        x=sample.x[:, 0],
        y=sample.y,
    )


def _fanned(sample: Sample) -> Array:
    """Spread out the points that share an x and a label, so that they can be counted."""
    x = sample.x[:, 0].copy()
    stacks = 2 * x + sample.y
    for stack in np.unique(stacks):
        rows = np.flatnonzero(stacks == stack)
        x[rows] += min(FAN, WIDEST_FAN / rows.size) * (np.arange(rows.size) - (rows.size - 1) / 2)
    return x


def _coach(degree: int, shares: Array) -> str:
    if degree == 0:
        return "With no slope, both groups get the whole sample's share of 1s."
    if np.isin(shares, (0, 1)).any():
        return "A group has one label only, so only a penalty of 1e-6 keeps the fit finite."
    return "Each x is 0 or 1. The points are drawn side by side, so that they all show."


def experiment() -> Experiment:
    n = replace(POINTS.within(2, 2000).starting_at(20), meaning="the number of training points, half in each group")
    return Experiment(
        name="two-groups",
        summary="Fit a chance to two groups, at x = 0 and x = 1",
        knobs=(n, FLIPS, SCORE_DEGREE.within(0, 1), SEED),
        metrics=METRICS,
        run=run,
        printed=("intercept", "slope"),
    )
