"""The best of 2^degree fixed rules, chosen afresh on many samples: how often its training risk is off by ε."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.gradual import gradually
from tutor.core.knobs import Settings, Switch
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import SEED, N
from tutor.core.view import Array, Chart, View
from tutor.experiments.guarantees.common import (
    CELLS,
    EPSILON,
    FLIP_RATE,
    RISK_AXIS,
    RISKS,
    bayes_floor,
    cells_picture,
    gaps_picture,
    stripes_of,
)
from tutor.ml.topics.bounds import is_off
from tutor.ml.topics.cell_rules import draw_samples, population_risks, training_risks

BATCH = 25
BATCHES = 16
SAMPLES = BATCH * BATCHES
POINTS_A_VIEW = 1600  # batches are worked through until their values of n add up to this
NARROWEST_BAR = 0.02
SHOW = Switch("show", "the winner on this sample, or its gap over many samples", "gaps", ("rule", "gaps"))
METRICS = RISKS | {
    "rules": Metric("the number of rules in the class", label="M"),
    "off": Metric(f"the share of {SAMPLES} samples on which the winner's train is off from its test by ε or more"),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    degree = settings["degree"]
    epsilon = settings["epsilon"]
    world = stripes_of(settings)
    sample = world.sample(n)
    on_sample = training_risks(sample.x[:, 0], sample.y)
    winners = on_sample.best_rules
    train = on_sample.of(winners).round(12)  # so that no mistakes is exactly 0
    test = population_risks(world.noise).of(winners)
    risks = risk_by_degree(train, test, degree, bayes_floor(world), axis=RISK_AXIS)

    stride = max(1, POINTS_A_VIEW // n)
    for batches in gradually(_winners_gaps, range(BATCHES), n, world.noise, world.seed, stride=stride):
        gaps = np.concatenate(list(batches.values()))[:, degree]
        off = int(np.count_nonzero(is_off(gaps, epsilon)))
        if settings["show"] == "rule":
            picture = cells_picture(world, sample, degree, winners[degree].astype(float))
        else:
            picture = _histogram(gaps, n, epsilon)
        yield View(
            metrics={
                "train": float(train[degree]),
                "test": float(test[degree]),
                "rules": 2**degree,
                "off": off / gaps.size,
            },
            picture=picture,
            risks=risks,
            coach=f"The winner's training risk was off by ε or more on {off} of {gaps.size} samples.",
            x=sample.x[:, 0],
            y=sample.y,
            done=gaps.size / SAMPLES,
        )


def _winners_gaps(batch: int, n: int, noise: float, seed: int) -> Array:
    """Give the winner's test − train on a batch of samples: (BATCH, degree)."""
    on_samples = training_risks(*draw_samples(seed, n, noise, BATCH, batch))
    return (population_risks(noise) - on_samples).of(on_samples.best_rules)


def _histogram(gaps: Array, n: int, epsilon: float) -> Chart:
    # Training risks are multiples of 1/n. Each bar holds equally many of them, and none lies on its side.
    width = ceil(NARROWEST_BAR * n) / n
    reach = ceil(1 / width) + 1
    sides = width * np.arange(-reach, reach + 1) - 1 / (4 * n)
    counts, _ = np.histogram(gaps, sides)
    centres = sides[:-1] + width / 2
    return gaps_picture(centres, counts.astype(float), epsilon, shows="off")


def experiment() -> Experiment:
    return Experiment(
        name="winner",
        summary="See how often the best of many rules has a training risk that is off",
        knobs=(N.within(10, 1000).starting_at(100), FLIP_RATE, CELLS, EPSILON, SHOW, SEED),
        metrics=METRICS,
        run=run,
        featured=("epsilon", "show"),
        printed=("rules", "off"),
    )
