"""The fit put to use: one prediction, at an x of the learner's choosing."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.plots import cursor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, WHERE, N
from tutor.core.view import Series, View
from tutor.experiments.charts import fit_chart
from tutor.experiments.editable import editable
from tutor.experiments.general.listing import listing
from tutor.experiments.prediction.pattern import risks_without_floor
from tutor.experiments.regression import METRICS, regression, situation_of
from tutor.ml.numerics.refit import refit
from tutor.ml.worlds.targets import TARGET

OWN_METRICS = {
    "guess": Metric("the fit's prediction at x", reveals=("fit",)),
    "truth": Metric("the true function at x"),
}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    x = np.array([settings["x"]])
    fitted = regression(settings)
    guess = refit(fitted.x, fitted.y, degree, x).elsewhere[degree]
    yield View(
        metrics={**fitted.metrics(degree), "guess": float(guess[0]), "truth": fitted.truth_at(x[0])},
        picture=fit_chart(fitted, degree, cursor(x[0]), Series("mark", "guess", x, guess, shows="guess")),
        risks=risks_without_floor(fitted, degree),
        coach=f"The nearest of the dots was measured {figure(np.abs(fitted.x - x).min())} away from this x.",
        x=fitted.x,
        y=fitted.y,
    )


def experiment() -> Experiment:
    built = Experiment(
        name="guess",
        summary="Use the fit to predict y at one x",
        knobs=(N, NOISE, DEGREE, WHERE, TARGET, SEED),
        metrics=METRICS | OWN_METRICS,
        run=run,
        featured=("x",),
        printed=("guess", "truth"),
        recipe=lambda settings: listing(situation_of(settings), settings),
    )
    return editable(built, situation_of)
