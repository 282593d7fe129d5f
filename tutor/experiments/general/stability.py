"""Stability: how far the fit moves when one training point is replaced by a fresh one."""

from collections.abc import Iterator

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.batches import samples
from tutor.experiments.charts import OVERLAID, risk_chart
from tutor.experiments.generalisation.resamples import KNOBS, TOP_DEGREE
from tutor.experiments.regression import Regression, regression, standard_metrics
from tutor.ml.evaluation.stability import distance, with_one_replaced
from tutor.ml.numerics.refit import refit
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import COARSE, GRID, X_AXIS, overlaid

TRIALS = 40
METRICS = standard_metrics("train", "test", "gap") | {
    "change": Metric(f"the median root-mean-square move of the fit, over {TRIALS} trials that each replace one point")
}


@cached()
def _trials(fitted: Regression, target: str, seed: int) -> tuple[Array, Array]:
    """The median change by degree, and the first few refits' curves."""
    (new_x,), (new_y,) = samples(0, TRIALS, fitted.noise, target, seed, count=1)
    x, y = with_one_replaced(fitted.x, new_x), with_one_replaced(fitted.y, new_y)
    changes = distance(refit(x, y, TOP_DEGREE).on_nodes, refit(fitted.x, fitted.y, TOP_DEGREE).on_nodes)
    return np.median(changes, axis=0), refit(x[:OVERLAID], y[:OVERLAID], TOP_DEGREE, COARSE).elsewhere


def coach(n: int, change: float) -> str:
    return f"Replacing one of the {n:,} points typically moves the curve by {figure(change)}."


def run(settings: Settings) -> Iterator[View]:
    fitted, degree = regression(settings), settings["degree"]
    changes, curves = _trials(fitted, settings["target"], settings["seed"])
    values = {**fitted.metrics(degree), "change": float(changes[degree])}
    data, fit = Series("data", "data", fitted.x, fitted.y), Series("fit", "fit", GRID, fitted.curves[degree])
    yield View(
        {name: values[name] for name in METRICS},
        Chart("", X_AXIS, Y_AXIS, (data, fit, overlaid("one replaced", curves[:, degree]))),
        risk_chart(fitted, degree, TOP_DEGREE),
        coach(fitted.x.size, values["change"]),
        fitted.x,
        fitted.y,
    )


def experiment() -> Experiment:
    summary = "Replace one point, and measure how far the fit moves"
    return Experiment("stability", summary, KNOBS, METRICS, run, printed=("change",))
