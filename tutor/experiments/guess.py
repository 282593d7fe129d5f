"""The fit put to use: one prediction, at an x of the learner's choosing."""

from collections.abc import Iterator

import numpy as np

from tutor.experiments.parts.coach import diagnose
from tutor.experiments.parts.experiment import DEGREE, NOISE, SEED, TARGET, WHERE, Experiment, N
from tutor.experiments.parts.pictures import cursor, fit_chart, risk_chart
from tutor.experiments.parts.recipe import recipe
from tutor.experiments.parts.regression import METRICS, regression
from tutor.knobs import Settings
from tutor.ml.refit import refit
from tutor.view import Series, View

OWN_METRICS = {"guess": "the fit's prediction at x", "truth": "the true function at x"}


def run(settings: Settings) -> Iterator[View]:
    fitted, degree, x = regression(settings), settings["degree"], np.array([settings["x"]])
    guess = refit(fitted.x, fitted.y, degree, x).elsewhere[degree]
    yield View(
        {**fitted.metrics(degree), "guess": float(guess[0]), "truth": fitted.truth_at(x[0])},
        fit_chart(fitted, degree, cursor(x[0]), Series("mark", "guess", x, guess)),
        risk_chart(fitted, degree),
        diagnose(fitted, degree),
        fitted.x,
        fitted.y,
    )


def experiment() -> Experiment:
    knobs = (N, NOISE, DEGREE, WHERE, TARGET, SEED)
    summary = "Use the fit to predict y at one x"
    return Experiment(
        "guess", summary, knobs, METRICS | OWN_METRICS, run, featured=("x",), printed=("guess", "truth"), recipe=recipe
    )
