"""Judging a classifier that screens for an illness: its confusion matrix, its ROC curve and its costs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.plots import floor, risk_along
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Axis, View
from tutor.experiments.classification.screening_pictures import PEOPLE, PICTURES
from tutor.experiments.reveals import showing
from tutor.ml.topics.screening import Confusion, ScreeningFit, least_mean_cost

_SHARES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
THRESHOLD = Dial("threshold", "the fitted chance above which a person is flagged", 0.5, (*_SHARES, 0.95, 0.99))
KNOBS = (
    N.within(2, 5000).starting_at(500),
    replace(NOISE.within(0.1, 2).starting_at(0.5), meaning="the standard deviation of the reading, in either class"),
    replace(DEGREE.within(0, 3).starting_at(1), meaning="the degree of the polynomial that gives the log odds"),
    Dial("prevalence", "the share of the population that is ill", 0.2, (0.001, 0.002, 0.005, *_SHARES)),
    THRESHOLD,
    Dial("cost", "what a miss costs, if a false alarm costs 1", 1.0, (0.1, 0.25, 0.5, 1.0, 1.5, 3.0, 4.0, 9.0, 19.0)),
    Switch("study", "who is in the sample: anyone, or as many ill as healthy", "random", ("random", "balanced")),
    Switch("show", "what the picture is of", "readings", tuple(PICTURES)),
    SEED,
)
THRESHOLD_AXIS = Axis("threshold", 0, 1)
COST_AXIS = Axis("risk", 0.01, 1, log=True)

# With the prevalence, a cell gives the rest of its row, and any two rates give the whole matrix.
METRICS = {
    "train": Metric("the training risk: the mean cost on the sample, or at cost 1 its share of mistakes"),
    "test": Metric("the test risk: the expected cost of a fresh person", reveals=("accuracy",)),
    "bayes": Metric("the Bayes risk: the lowest test risk that any rule can have", label="Bayes R*"),
    "accuracy": Metric("the share of the population that is classed rightly", reveals=("test",)),
    "sensitivity": Metric("the share of the ill who are flagged", reveals=("tp", "fn", "precision", "test")),
    "specificity": Metric("the share of the healthy who are cleared", reveals=("fp", "tn", "precision", "test")),
    "precision": Metric("the share of the flagged who are ill; none if nobody is flagged", reveals=("test",)),
    "auc": Metric("the area under the ROC curve", label="AUC"),
    "tp": Metric(f"of {PEOPLE:,} people, the ill who are flagged", reveals=("sensitivity",), label="TP"),
    "fn": Metric("the ill who are cleared", reveals=("sensitivity",), label="FN"),
    "fp": Metric("the healthy who are flagged", reveals=("specificity",), label="FP"),
    "tn": Metric("the healthy who are cleared", reveals=("specificity",), label="TN"),
}


def run(settings: Settings) -> Iterator[View]:
    prevalence = settings["prevalence"]
    threshold = settings["threshold"]
    cost = settings["cost"]
    ill_in_study = 0.5 if settings["study"] == "balanced" else prevalence
    fit = _fit(settings["n"], settings["noise"], settings["degree"], ill_in_study, settings["seed"])

    thresholds = np.union1d(THRESHOLD.stops, [threshold])
    here = int(thresholds.searchsorted(threshold))
    confusion = fit.on_population(thresholds, prevalence)
    train = fit.on_sample(thresholds).mean_cost(cost)
    test = confusion.mean_cost(cost)
    metrics = {
        "train": float(train[here]),
        "test": float(test[here]),
        "bayes": least_mean_cost(deviation=settings["noise"], prevalence=prevalence, miss=cost),
        "accuracy": float(confusion.accuracy[here]),
        "sensitivity": float(confusion.sensitivity[here]),
        "specificity": float(confusion.specificity[here]),
        "precision": float(confusion.precision[here]),
        "auc": fit.auc,
        **_counts(confusion, here, prevalence),
    }
    risks = risk_along(
        THRESHOLD_AXIS, thresholds, train, test, threshold, floor(metrics["bayes"], "Bayes"), axis=COST_AXIS
    )
    yield View(
        metrics=metrics,
        picture=PICTURES[settings["show"]](fit, settings, metrics),
        risks=showing(risks, "floor", "bayes"),
        coach=_coach(fit, metrics),
        x=fit.x,
        y=fit.y,
    )


@cached(2)
def _fit(n: int, noise: float, degree: int, prevalence: float, seed: int) -> ScreeningFit:
    return ScreeningFit(n=n, deviation=noise, degree=degree, prevalence=prevalence, seed=seed)


def _counts(confusion: Confusion, here: int, prevalence: float) -> dict[str, int]:
    """Round the expected matrix to whole people, so that each row keeps its total."""
    ill = round(PEOPLE * prevalence)
    caught = round(ill * float(confusion.sensitivity[here]))
    cleared = round((PEOPLE - ill) * float(confusion.specificity[here]))
    return {"tp": caught, "fn": ill - caught, "fp": PEOPLE - ill - cleared, "tn": cleared}


def _coach(fit: ScreeningFit, metrics: Mapping[str, float]) -> str:
    if np.ptp(fit.y) == 0:
        return "The sample has only one class, so it can't show how the two differ."
    ill = f"{metrics['tp']:,} ill caught, {metrics['fn']:,} ill missed"
    return f"Of {PEOPLE:,} people: {ill}, {metrics['fp']:,} healthy flagged."


def experiment() -> Experiment:
    return Experiment(
        name="screening",
        summary="Judge a test for an illness: prevalence, threshold, ROC and costs",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("prevalence", "threshold", "show"),
        printed=("sensitivity", "precision"),
    )
