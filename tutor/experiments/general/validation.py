"""Choosing a degree with the test risk sealed: by a hold-out set, k folds or leave-one-out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import isnan, nan

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import TEST_SET, Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.numbers import figure
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.charts import fit_chart
from tutor.experiments.coach import CLOSE
from tutor.experiments.regression import Regression, regression, standard_metrics
from tutor.ml.evaluation.validation import Held, held_out_errors, leave_one_out_errors
from tutor.ml.numerics.arnoldi import fit_all_degrees
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS
from tutor.ml.worlds.targets import TARGET

TOP_DEGREE, MOST_POINTS = 12, 200
SPLIT = Switch(
    "split", "how points are set aside; hold-out takes a third", "5-fold", ("hold-out", "5-fold", "10-fold", "one-out")
)
FOLD = Dial("fold", "which fold is drawn; past the last, the count starts again", 1, range(1, MOST_POINTS + 1))
METRICS = standard_metrics("train", "test", "excess") | {
    "validation": Metric("the mean squared error on points set aside; none if too few are left to fit"),
    "this_fold": Metric("the same, on the fold that is drawn"),
    "chosen": Metric("the degree with the lowest validation risk"),
    "chosen_test": Metric(
        "the test risk of that degree, fitted to all n points; none while it is sealed", reveals=("test",)
    ),
    "best_degree": Metric(
        f"the degree below n, and at most {TOP_DEGREE}, with the lowest test risk on this sample", reveals=("test",)
    ),
    **standard_metrics("best_test"),
}


@dataclass(frozen=True, eq=False)
class Scored:
    folds: list[Held]
    squares: Array  # (degrees, n): each point's squared error while it is set aside; 0 if it never is

    def risks(self, held: Held) -> Array:
        return rounded_to_zero(self.squares[:, held].mean(axis=1))


def run(settings: Settings) -> Iterator[View]:
    fitted, degree, is_open = regression(settings), settings["degree"], settings["test_set"] == "open"
    scored = _scored(fitted, settings["split"])
    held = scored.folds[(settings["fold"] - 1) % len(scored.folds)]
    train, test = fitted.train[: TOP_DEGREE + 1], fitted.test[: TOP_DEGREE + 1]
    validation = scored.risks(np.any(scored.folds, axis=0))
    chosen, best = int(np.nanargmin(validation)), int(np.argmin(test[: fitted.x.size]))
    standard = fitted.metrics(degree)
    metrics = {name: standard[name] for name in ("train", "test", "excess")} | {
        "validation": float(validation[degree]),
        "this_fold": float(scored.risks(held)[degree]),
        "chosen": chosen,
        "chosen_test": float(test[chosen]) if is_open else nan,
        "best_degree": best,
        "best_test": float(test[best]),
    }
    estimate = Series("validation", "validation", np.arange(TOP_DEGREE + 1.0), validation)
    yield View(
        metrics,
        fit_chart(fitted, degree) if is_open else _fold_chart(fitted, held, degree),
        risk_by_degree(train, test, degree, estimate),
        _verdict(metrics) if is_open else _method(scored.folds, degree, metrics["validation"]),
        fitted.x,
        fitted.y,
    )


@cached()
def _scored(fitted: Regression, split: str) -> Scored:
    """The points are already in a random order, so they are dealt into folds in turn."""
    x, y, places = fitted.x, fitted.y, np.arange(fitted.x.size)
    if split == "one-out":
        return Scored([places == point for point in np.argsort(x)], leave_one_out_errors(x, y, TOP_DEGREE) ** 2)
    count = 3 if split == "hold-out" else int(split.removesuffix("-fold"))
    folds = [places % count == fold for fold in ([2] if split == "hold-out" else range(count))]
    squares = np.zeros((TOP_DEGREE + 1, x.size))
    for held in folds:
        squares[:, held] = held_out_errors(x, y, held, TOP_DEGREE) ** 2
    return Scored(folds, squares)


def _fold_chart(fitted: Regression, held: Held, degree: int) -> Chart:
    x, y = fitted.x[~held], fitted.y[~held]
    series = [Series("data", "kept", x, y), Series("mark", "set aside", fitted.x[held], fitted.y[held])]
    if degree < x.size:
        series.append(Series("fit", "fit to kept", GRID, fit_all_degrees(x, y, degree, GRID).predictions()[degree]))
    return Chart("", X_AXIS, Y_AXIS, tuple(series))


def _method(folds: list[Held], degree: int, validation: float) -> str:
    n, aside = folds[0].size, int(folds[0].sum())  # no fold is larger than the first
    if isnan(validation):
        return f"No estimate: degree {degree} needs {degree + 1} points, and a split leaves only {n - aside}."
    if len(folds) == 1:
        return f"Validation fits {n - aside} points, and scores that fit on the other {aside}."
    return f"Validation makes {len(folds)} fits, and scores each point by the one that never saw it."


def _verdict(metrics: Mapping[str, float]) -> str:
    choice = f"Validation picks degree {metrics['chosen']}"
    if metrics["chosen"] == metrics["best_degree"]:
        return f"{choice}, which also has the lowest test risk."
    if metrics["chosen_test"] <= CLOSE * metrics["best_test"]:
        return f"{choice}, which tests within 10% of the best, degree {metrics['best_degree']}."
    best = f"degree {metrics['best_degree']} has {figure(metrics['best_test'])}"
    return f"{choice}, with test risk {figure(metrics['chosen_test'])}; {best}."


def experiment() -> Experiment:
    n = replace(N.within(10, MOST_POINTS), meaning="the number of points, with those set aside")
    knobs = (n, NOISE, DEGREE.within(0, TOP_DEGREE), SPLIT, FOLD, TARGET, TEST_SET, SEED)
    summary = "Choose a degree by validation, with the test risk sealed"
    return Experiment("validation", summary, knobs, METRICS, run, ("split",), ("validation",))
