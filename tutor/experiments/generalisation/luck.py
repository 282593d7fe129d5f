"""Train on one sample and test on another, many times over. How often is the test score the lower?"""

from collections.abc import Iterator

import numpy as np
from numpy.polynomial.legendre import legval

from tutor.core.experiment import Experiment, Metric
from tutor.core.gradual import gradually
from tutor.core.knobs import Settings
from tutor.core.plots import level
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.batches import BATCH, TEST_BATCHES, batches_a_view, samples, world_of
from tutor.experiments.charts import by_percentile
from tutor.experiments.generalisation.held_out import KNOBS, METRICS, held_out_scores
from tutor.ml.numerics.quadrature import legendre_projector
from tutor.ml.numerics.refit import refit
from tutor.ml.numerics.rounding import rounded_to_zero

BATCHES = 8
DRAWS = BATCHES * BATCH
OWN_METRICS = {"lower": Metric(f"the share of {DRAWS} draws of both sets in which score is below train")}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    size = settings["fresh"]
    held_out = held_out_scores(settings)
    stride = batches_a_view(settings["n"] + size // 4)  # a test point costs less than a training point
    for batches in gradually(_gaps, range(BATCHES), *world_of(settings), degree, size, stride=stride):
        gaps = np.concatenate(list(batches.values()))
        lower = int(np.count_nonzero(gaps < 0))
        series = (Series("fit", "score − train", *by_percentile(gaps), shows="lower"), level(0, "0"))
        yield View(
            metrics=held_out.metrics(degree) | {"lower": lower / gaps.size},
            picture=Chart("draws, sorted", Axis("%", 0, 100), Axis("gap", -0.3, 0.3), series),
            stand_in=held_out.picture(degree),
            risks=held_out.risk_chart(degree),
            coach=f"The test score was below the training risk in {lower} of {gaps.size} draws.",
            x=held_out.fitted.x,
            y=held_out.fitted.y,
            done=gaps.size / DRAWS,
        )


def _gaps(batch: int, n: int, noise: float, target: str, seed: int, degree: int, size: int) -> Array:
    """Give score − train for a batch of draws, each with a sample and a test set of its own: (BATCH,)."""
    x, y = samples(batch, n, noise, target, seed)
    fresh_x, fresh_y = samples(TEST_BATCHES + 1 + batch, size, noise, target, seed)
    fits = refit(x, y, degree)
    # As coefficients, each fit can be evaluated at points of its own.
    coefficients = legendre_projector(degree) @ fits.on_nodes[:, degree].T
    guesses = legval(fresh_x.T, coefficients, tensor=False)
    scores = np.mean((guesses - fresh_y.T) ** 2, axis=0)
    return rounded_to_zero(scores) - rounded_to_zero(fits.train[:, degree])


def experiment() -> Experiment:
    return Experiment(
        name="luck",
        summary="Count how often a test set beats the training set",
        knobs=KNOBS,
        metrics=METRICS | OWN_METRICS,
        run=run,
        featured=("fresh",),
        printed=("lower",),
    )
