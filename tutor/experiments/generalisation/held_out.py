"""A finite test set for the one sample of the default world."""

from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Metric
from tutor.core.knobs import Dial, Settings
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Series
from tutor.experiments.batches import TEST_BATCHES, samples
from tutor.experiments.generalisation.resamples import TOP_DEGREE
from tutor.experiments.regression import Regression, regression, standard_metrics
from tutor.ml.numerics.refit import refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.targets import TARGET

FRESH = Dial("fresh", "the number of points in the test set", 25, (10, 25, 50, 100, 200, 400, 800, 1600))
KNOBS = (N.within(1, 1000), NOISE, DEGREE.within(0, TOP_DEGREE), FRESH, TARGET, SEED)
METRICS = standard_metrics("train", "test") | {
    "score": Metric("the mean squared error on the test set: an estimate of test"),
    "std_error": Metric("the standard error of score, estimated from the test set itself"),
}


@dataclass(frozen=True, eq=False)
class Tested:
    fitted: Regression
    x: Array  # the test set
    y: Array
    score: Array  # by degree
    std_error: Array

    def metrics(self, degree: int) -> dict[str, float]:
        values = self.fitted.train, self.fitted.test, self.score, self.std_error
        return {name: float(by_degree[degree]) for name, by_degree in zip(METRICS, values, strict=True)}

    def risks(self, degree: int) -> Chart:
        fitted, score = self.fitted, Series("validation", "score", np.arange(TOP_DEGREE + 1.0), self.score)
        chart = risk_by_degree(
            fitted.train[: TOP_DEGREE + 1], fitted.test[: TOP_DEGREE + 1], degree, score, floor(fitted.noise**2)
        )
        return replace(chart, title="")


def with_test_set(settings: Settings) -> Tested:
    return _tested(regression(settings), settings["fresh"], settings["target"], settings["seed"])


@cached()
def _tested(fitted: Regression, size: int, target: str, seed: int) -> Tested:
    (x,), (y,) = samples(TEST_BATCHES, size, fitted.noise, target, seed, count=1)
    losses = rounded_to_zero((refit(fitted.x, fitted.y, TOP_DEGREE, x).elsewhere - y) ** 2)
    return Tested(fitted, x, y, losses.mean(axis=1), losses.std(axis=1, ddof=1) / size**0.5)
