"""How well rules with so many cuts fit labels that are coin flips, and the bound on the test risk that follows."""

from collections.abc import Iterator
from dataclasses import replace
from math import sqrt

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.gradual import gradually
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import figure
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import SEED, N
from tutor.core.view import Array, Series, View
from tutor.experiments.guarantees.common import DELTA, FLIP_RATE, RISK_AXIS, RISKS, stripes_of
from tutor.ml.evaluation.risk import final_risks
from tutor.ml.models.cuts import Cuts
from tutor.ml.topics.bounds import rademacher_gap_bound
from tutor.ml.topics.capacity import best_agreements, every_labelling, random_labellings

CUT_COUNT = Cuts.size.within(0, 10)
DEGREES = tuple(CUT_COUNT.stops)
DRAW = Switch("draw", "which is charted: the training risk on coins, or Rad", "coins", ("coins", "rad"))
MODEL = Cuts()
MOST_LISTED = 12  # points whose labellings are all tried
BATCHES = 8
LABELS_A_BATCH = 24_000  # the mean's error depends only on the number of labels in all, and this gives two decimals
METRICS = RISKS | {
    "coins": Metric("the mean training risk of a fit to n coin flips", reveals=("rad",), label="on coins"),
    "rad": Metric("the Rademacher complexity: 1 − 2 · coins", reveals=("coins",), label="Rad"),
    "ceiling": Metric(
        "train + rad + √(ln(1/δ)/2n): what test stays under, but for a chance of δ",
        reveals=("train", "rad"),
    ),
    "lowest_ceiling": Metric("the lowest ceiling of any degree", reveals=("ceiling",)),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    degree = settings["degree"]
    world = stripes_of(settings)
    fits = final_risks(MODEL, world, n, DEGREES)
    picture = world.picture(*fits.fit_of(degree))
    along = np.array(DEGREES, dtype=float)
    for complexities, errors, done in _complexities(n):
        coins = (1 - complexities) / 2
        ceilings = fits.train + [rademacher_gap_bound(n, each, settings["delta"]) for each in complexities]
        ceiling = Series("validation", "ceiling", along, ceilings, shows="ceiling")
        if settings["draw"] == "coins":
            capacity = Series("bias", "coins", along, coins, shows="coins")
        else:
            capacity = Series("bias", "Rad", along, complexities, shows="rad")
        risks = risk_by_degree(fits.train, fits.test, degree, ceiling, capacity, axis=RISK_AXIS)
        error = float(errors[degree])
        on_coins = figure(float(coins[degree]), error=error / 2)
        yield View(
            metrics={
                "train": float(fits.train[degree]),
                "test": float(fits.test[degree]),
                "coins": float(coins[degree]),
                "rad": float(complexities[degree]),
                "ceiling": float(ceilings[degree]),
                "lowest_ceiling": float(ceilings.min()),
            },
            picture=picture,
            risks=replace(risks, title=""),  # so that the legend keeps to one row
            coach=f"On coin flips, with nothing to learn, this class trains at {on_coins} on average.",
            x=fits.sample.x[:, 0],
            y=fits.sample.y,
            done=done,
            errors={"coins": error / 2, "rad": error, "ceiling": error, "lowest_ceiling": error},
        )


def _complexities(n: int) -> Iterator[tuple[Array, Array, float]]:
    """Yield the Rademacher complexity at each degree, how far each may be off, and the share of the work done."""
    if n <= MOST_LISTED:
        yield _exact_complexities(n), np.zeros(len(DEGREES)), 1.0
        return
    for batches in gradually(_moments, range(BATCHES), n):
        means, squares = np.mean(list(batches.values()), axis=0)
        deviations = np.sqrt(np.maximum(squares - means**2, 0))
        standard_errors = deviations / sqrt(len(batches) * (LABELS_A_BATCH // n))
        yield means, 2 * standard_errors, len(batches) / BATCHES


@cached()
def _exact_complexities(n: int) -> Array:
    return np.asarray(best_agreements(every_labelling(n), DEGREES[-1]).mean(axis=1))


def _moments(batch: int, n: int) -> Array:
    """Give the mean and the mean square of the best agreement, on a batch of random labellings: (2, degree)."""
    agreements = best_agreements(random_labellings(n, LABELS_A_BATCH // n, batch), DEGREES[-1])
    return np.array([agreements.mean(axis=1), np.mean(agreements**2, axis=1)])


def experiment() -> Experiment:
    return Experiment(
        name="rademacher",
        summary="Measure a class by how well it fits coin flips",
        knobs=(N.within(1, 2000).starting_at(200), FLIP_RATE, CUT_COUNT, DELTA, DRAW, SEED),
        metrics=METRICS,
        run=run,
        printed=("coins", "rad"),
    )
