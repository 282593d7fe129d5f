"""Choosing a degree by its evidence: the likelihood averaged over a prior, beside the likelihood of its best curve."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import figure
from tutor.core.plots import cursor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N, one_two_five
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.editable import editable
from tutor.experiments.likelihood.prior import TAU
from tutor.experiments.regression import regression, situation_of, standard_metrics
from tutor.ml.topics.gaussian_prior import log_evidences, prior_draws
from tutor.ml.topics.likelihood import normal_log_likelihood
from tutor.ml.topics.series import series_at
from tutor.ml.worlds.line import COARSE, overlaid
from tutor.ml.worlds.targets import TARGET

TOP_DEGREE = 12
DRAWN_CURVES = 4
SCORE_SPAN = 50  # the height of the chart of scores, whose top is the next multiple of ...
SCORE_STEP = 10  # ... this above the best of them
KNOBS = (
    N.within(1, 2000),
    replace(NOISE.within(0.05, 2), meaning="the standard deviation of the errors in y, which the scores take as known"),
    DEGREE.within(0, TOP_DEGREE),
    replace(TAU, stops=one_two_five(-2, 3), default=0.5),
    Switch("show", "the fit among curves from the prior, or each degree's scores", "curves", ("curves", "scores")),
    TARGET,
    SEED,
)
METRICS = standard_metrics("train", "test", "excess") | {
    "log_likelihood": Metric(
        "the log likelihood of the fit, which is the likeliest curve of its degree", reveals=("train",)
    ),
    "log_evidence": Metric("the log of the likelihood averaged over the prior"),
    "chosen": Metric("the degree with the greatest evidence", reveals=("log_evidence",)),
    "chosen_test": Metric("the test risk at that degree", reveals=("test", "chosen")),
}


def run(settings: Settings) -> Iterator[View]:
    fitted = regression(settings)
    degree = settings["degree"]
    likelihoods = normal_log_likelihood(fitted.train[: TOP_DEGREE + 1], fitted.y.size, fitted.noise)
    evidences = log_evidences(fitted.x, fitted.y, TOP_DEGREE, noise=fitted.noise, tau=settings["tau"])
    chosen = int(evidences.argmax())
    if settings["show"] == "scores":
        picture = _scores(likelihoods, evidences, degree)
    else:
        draws = prior_draws(DRAWN_CURVES, degree, settings["tau"], settings["seed"])
        picture = fit_chart(fitted, degree, overlaid("prior", series_at(draws, COARSE)))
    yield View(
        metrics={
            "train": float(fitted.train[degree]),
            "test": float(fitted.test[degree]),
            "excess": float(fitted.excess[degree]),
            "log_likelihood": float(likelihoods[degree]),
            "log_evidence": float(evidences[degree]),
            "chosen": chosen,
            "chosen_test": float(fitted.test[chosen]),
        },
        picture=picture,
        risks=risk_chart(fitted, degree, TOP_DEGREE),
        coach=f"Log evidence is {figure(float(likelihoods[degree] - evidences[degree]))} below log likelihood.",
        advice=f"Degree {chosen} has the most evidence.",
        x=fitted.x,
        y=fitted.y,
    )


def _scores(likelihoods: Array, evidences: Array, degree: int) -> Chart:
    degrees = np.arange(TOP_DEGREE + 1, dtype=float)
    top = SCORE_STEP * ceil(likelihoods.max() / SCORE_STEP)
    series = (
        Series("train", "likelihood", degrees, likelihoods, shows="log_likelihood"),
        Series("validation", "evidence", degrees, evidences, shows="chosen"),
        cursor(degree),
    )
    across = Axis("degree", 0, TOP_DEGREE, whole=True)
    return Chart("log", across, Axis("log", top - SCORE_SPAN, top, is_fixed=True), series)


def experiment() -> Experiment:
    built = Experiment(
        name="evidence",
        summary="Score each degree by its likelihood, averaged over a prior",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("tau", "show"),
        printed=("log_evidence",),
    )
    return editable(built, situation_of)
