"""The excess risk as a random variable: one value for each of many samples."""

import math
from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.plots import level
from tutor.core.view import Axis, Chart, Series, View
from tutor.experiments.charts import by_percentile
from tutor.experiments.generalisation.resamples import KNOBS, METRICS, SAMPLES, resamples
from tutor.ml.evaluation.bias_variance import has_steady_mean

EXCESS_AXIS = Axis("excess", 0.001, 1000, log=True)
OWN_METRICS = {
    "low": Metric("the excess risk that a tenth of the samples fall below"),
    "median": Metric("the median excess risk"),
    "high": Metric("the excess risk that a tenth of the samples exceed"),
    "worst": Metric(f"the largest excess risk of the {SAMPLES} samples"),
    "mean": Metric("the mean excess risk; no value unless n ≥ 2(degree + 1)², where it is steady"),
}


def coach(n: int, noise: float, degree: int, low: float, high: float) -> str:
    if noise > 0 and n <= 2 * degree + 1:
        return "The median is finite, but with n ≤ 2·degree + 1 the expectation is infinite."
    if high == 0:
        return "At least 9 samples in 10 give the truth exactly."
    return f"The middle 80% of samples have an excess risk from {figure(low)} to {figure(high)}."


def run(settings: Settings) -> Iterator[View]:
    n, degree = settings["n"], settings["degree"]
    for many in resamples(settings):
        excess = many.excess[:, degree]
        low, median, high, worst = np.quantile(excess, (0.1, 0.5, 0.9, 1)).tolist()
        mean = float(excess.mean()) if has_steady_mean(n, degree) else math.nan
        medians, risks = many.summary(degree)
        series = Series("excess", "excess", *by_percentile(excess)), level(median, "median")
        yield View(
            medians | {"low": low, "median": median, "high": high, "worst": worst, "mean": mean},
            Chart("samples, sorted", Axis("%", 0, 100), EXCESS_AXIS, series),
            risks,
            coach(n, many.noise, degree, low, high),
            test_note="medians",
            done=many.done,
        )


def experiment() -> Experiment:
    summary = "See how the excess risk varies from sample to sample"
    return Experiment("spread", summary, KNOBS, METRICS | OWN_METRICS, run, printed=("low", "median", "high"))
