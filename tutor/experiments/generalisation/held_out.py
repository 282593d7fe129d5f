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
from tutor.experiments.charts import fit_chart
from tutor.experiments.generalisation.resamples import TOP_DEGREE
from tutor.experiments.regression import Regression, regression, standard_metrics
from tutor.ml.numerics.refit import refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.targets import TARGET

FRESH = Dial("fresh", "the number of points in the test set", 25, (10, 25, 50, 100, 200, 400, 800, 1600))
KNOBS = (N.within(1, 1000), NOISE, DEGREE.within(0, TOP_DEGREE), FRESH, TARGET, SEED)
METRICS = standard_metrics("train", "test") | {
    "score": Metric("the mean squared error on the test set: an estimate of test", reveals=("validation",)),
    "std_error": Metric("the standard error of score, estimated from the test set itself"),
}


@dataclass(frozen=True, eq=False)
class HeldOutScores:
    """A sample's fits, scored on a test set."""

    fitted: Regression
    x: Array  # the test set
    y: Array
    score: Array  # by degree
    std_error: Array

    def metrics(self, degree: int) -> dict[str, float]:
        return {
            "train": float(self.fitted.train[degree]),
            "test": float(self.fitted.test[degree]),
            "score": float(self.score[degree]),
            "std_error": float(self.std_error[degree]),
        }

    def picture(self, degree: int) -> Chart:
        """Draw the sample, its fit and the test set."""
        return fit_chart(self.fitted, degree, Series("fresh", "fresh", self.x, self.y))

    def risk_chart(self, degree: int) -> Chart:
        """Chart both risks and the score, by degree."""
        train = self.fitted.train[: TOP_DEGREE + 1]
        test = self.fitted.test[: TOP_DEGREE + 1]
        score = Series("validation", "score", np.arange(TOP_DEGREE + 1.0), self.score, shows="score")
        chart = risk_by_degree(train, test, degree, score, floor(self.fitted.noise**2))
        return replace(chart, title="")  # the legend needs the room


def held_out_scores(settings: Settings) -> HeldOutScores:
    """Draw a test set, and score the sample's fit of every degree on it."""
    return _held_out_scores(regression(settings), settings["fresh"], settings["target"], settings["seed"])


@cached()
def _held_out_scores(fitted: Regression, size: int, target: str, seed: int) -> HeldOutScores:
    (x,), (y,) = samples(TEST_BATCHES, size, fitted.noise, target, seed, count=1)
    guesses = refit(fitted.x, fitted.y, TOP_DEGREE, x).elsewhere
    losses = rounded_to_zero((guesses - y) ** 2)
    return HeldOutScores(
        fitted=fitted,
        x=x,
        y=y,
        score=losses.mean(axis=1),
        std_error=losses.std(axis=1, ddof=1) / size**0.5,
    )
