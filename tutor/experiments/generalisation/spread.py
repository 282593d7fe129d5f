"""The excess risk as a random variable: one value for each of many samples."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.plots import level
from tutor.core.view import Axis, Chart, Series, View
from tutor.experiments.charts import by_percentile, fit_chart
from tutor.experiments.generalisation.resamples import KNOBS, METRICS, SAMPLES, resampled_risks
from tutor.experiments.regression import regression
from tutor.experiments.reveals import also_revealing
from tutor.ml.evaluation.learning_curve import has_steady_mean

EXCESS_AXIS = Axis("excess", 0.001, 1000, log=True)
# test = median + noise², and its band runs from low to high. The sorted picture goes with worst, and draws them all.
OWN_METRICS = {
    "low": Metric("the excess risk that a tenth of the samples fall below", reveals=("median", "band")),
    "median": Metric("the median excess risk", reveals=("test", "level")),
    "high": Metric("the excess risk that a tenth of the samples exceed", reveals=("median", "band")),
    "worst": Metric(
        f"the largest excess risk of the {SAMPLES} samples", reveals=("low", "median", "high", "mean", "excess")
    ),
    "mean": Metric("the mean excess risk; no value unless n ≥ 2(degree + 1)², where it is steady", reveals=("median",)),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    noise = settings["noise"]
    degree = settings["degree"]
    one_sample = fit_chart(regression(settings), degree)
    for resampled in resampled_risks(settings):
        excess = resampled.excess[:, degree]
        low, median, high, worst = np.quantile(excess, (0.1, 0.5, 0.9, 1)).tolist()
        mean = float(excess.mean()) if has_steady_mean(n, degree) else math.nan
        medians, risks = resampled.summary(noise, degree)
        series = (
            Series("excess", "excess", *by_percentile(excess), shows="worst"),
            replace(level(median, "median"), shows="median"),
        )
        yield View(
            metrics=medians | {"low": low, "median": median, "high": high, "worst": worst, "mean": mean},
            picture=Chart("samples, sorted", Axis("%", 0, 100), EXCESS_AXIS, series),
            stand_in=one_sample,
            risks=risks,
            coach=_coach(n, noise, degree, low=low, high=high),
            test_note="medians",
            done=resampled.done,
        )


def _coach(n: int, noise: float, degree: int, low: float, high: float) -> str:
    if noise > 0 and n <= 2 * degree + 1:
        return "The median is finite, but with n ≤ 2·degree + 1 the expectation is infinite."
    if high == 0:
        return "At least 9 samples in 10 give the truth exactly."
    return f"The middle 80% of samples have an excess risk from {figure(low)} to {figure(high)}."


def experiment() -> Experiment:
    return Experiment(
        name="spread",
        summary="See how the excess risk varies from sample to sample",
        knobs=KNOBS,
        metrics=also_revealing(METRICS, test=("median", "low", "high")) | OWN_METRICS,
        run=run,
        printed=("low", "median", "high"),
    )
