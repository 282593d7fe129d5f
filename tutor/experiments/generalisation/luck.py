"""Train on one sample and test on another, many times over. How often is the test score the lower?"""

from collections.abc import Iterator

import numpy as np
from numpy.polynomial.legendre import legval

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.plots import level
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.batches import BATCH, TEST_BATCHES, batches_a_view, samples, world_of
from tutor.experiments.charts import by_percentile
from tutor.experiments.generalisation.held_out import KNOBS, METRICS, with_test_set
from tutor.experiments.gradual import gradually
from tutor.ml.numerics.quadrature import legendre_projector
from tutor.ml.numerics.refit import refit
from tutor.ml.numerics.rounding import rounded_to_zero

BATCHES = 8
DRAWS = BATCHES * BATCH
OWN_METRICS = {"lower": Metric(f"the share of {DRAWS} draws of both sets in which score is below train")}


def _gaps(batch: int, n: int, noise: float, target: str, seed: int, degree: int, size: int) -> Array:
    """(BATCH,): score − train, each draw with a sample and a test set of its own."""
    fits = refit(*samples(batch, n, noise, target, seed), degree)
    x, y = samples(TEST_BATCHES + 1 + batch, size, noise, target, seed)
    # As coefficients, each fit can be evaluated at points of its own.
    guesses = legval(x.T, legendre_projector(degree) @ fits.on_nodes[:, degree].T, tensor=False)
    return rounded_to_zero(np.mean((guesses - y.T) ** 2, axis=0)) - rounded_to_zero(fits.train[:, degree])


def run(settings: Settings) -> Iterator[View]:
    tested, degree = with_test_set(settings), settings["degree"]
    stride = batches_a_view(settings["n"] + settings["fresh"] // 4)  # a test point costs less than a training point
    for batches in gradually(_gaps, range(BATCHES), *world_of(settings), degree, settings["fresh"], stride=stride):
        gaps = np.concatenate([*batches.values()])
        lower = int(np.count_nonzero(gaps < 0))
        series = Series("validation", "score − train", *by_percentile(gaps)), level(0, "0")
        yield View(
            tested.metrics(degree) | {"lower": lower / gaps.size},
            Chart("draws, sorted", Axis("%", 0, 100), Axis("gap", -0.3, 0.3), series),
            tested.risks(degree),
            f"The test score was below the training risk in {lower} of {gaps.size} draws.",
            tested.fitted.x,
            tested.fitted.y,
            done=gaps.size / DRAWS,
        )


def experiment() -> Experiment:
    summary = "Count how often a test set beats the training set"
    return Experiment("luck", summary, KNOBS, METRICS | OWN_METRICS, run, featured=("fresh",), printed=("lower",))
