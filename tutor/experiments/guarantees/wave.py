"""A class with one parameter, the frequency of a wave, fitted to a few labels."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, SEED, N
from tutor.core.text import counted
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.guarantees.common import FLIP_RATE, RISK_AXIS, RISKS, bayes_floor, stripes_of
from tutor.ml.sample import Sample
from tutor.ml.topics.step_rule import alternating
from tutor.ml.topics.wave_rules import FrequencySweep, sweep_frequencies, wave_cuts
from tutor.ml.worlds.line import X_AXIS, draw
from tutor.ml.worlds.stripes import LABEL_AXIS, StripesWorld

TOP_DEGREE = 12
FASTEST_DRAWN = 100  # a faster wave fills any terminal's frame
FINE_GRID = np.linspace(-1, 1, 513)
REACH = replace(DEGREE.within(0, TOP_DEGREE), meaning="the frequency ω may be anything up to 2^degree")
METRICS = RISKS | {
    "omega": Metric("the frequency of the fit", reveals=("fit",), label="ω"),
    "labellings": Metric("how many labellings of the sample's inputs the class can make"),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    degree = settings["degree"]
    world = stripes_of(settings)
    sample = world.sample(n)
    frequencies, train, test = _fits(world, n)
    labellings = _sweep(world.seed, n).count_below(2**degree)
    yield View(
        metrics={
            "train": float(train[degree]),
            "test": float(test[degree]),
            "omega": float(frequencies[degree]),
            "labellings": labellings,
        },
        picture=_picture(sample, float(frequencies[degree])),
        risks=risk_by_degree(train, test, degree, bayes_floor(world), axis=RISK_AXIS),
        coach=f"With ω up to {2**degree:,}, the class makes {labellings:,} of the {counted(2**n, 'labelling')}.",
        x=sample.x[:, 0],
        y=sample.y,
    )


@cached()
def _sweep(seed: int, n: int) -> FrequencySweep:
    x, _ = draw(seed, n)
    return sweep_frequencies(x, 2**TOP_DEGREE)


@cached()
def _fits(world: StripesWorld, n: int) -> tuple[Array, Array, Array]:
    """Give the best frequency at each degree, and its training and test risks."""
    sample = world.sample(n)
    sweep = _sweep(world.seed, n)
    frequencies = [sweep.best_below(2**degree, sample.y) for degree in REACH.stops]
    rules = {frequency: alternating(sample, wave_cuts(frequency), first=1) for frequency in set(frequencies)}
    risks = {frequency: (rule.training_risks()[0], rule.risk_in(world)) for frequency, rule in rules.items()}
    train, test = np.transpose([risks[frequency] for frequency in frequencies])
    return np.array(frequencies), train, test


def _picture(sample: Sample, frequency: float) -> Chart:
    """Draw the wave between the two rows of labels, so that it says 1 where it is in the upper half."""
    data = Series("data", "data", sample.x[:, 0], sample.y)
    if frequency > FASTEST_DRAWN:
        ends = np.array([-1.0, 1.0])
        wave = Series("band", "wave, too fast to draw", ends, np.full(2, 0.2), np.full(2, 0.8), shows="fit")
    else:
        wave = Series("fit", "wave", FINE_GRID, 0.5 + 0.3 * np.sin(frequency * (FINE_GRID + 1)))
    return Chart("", X_AXIS, LABEL_AXIS, (data, wave))


def experiment() -> Experiment:
    return Experiment(
        name="wave",
        summary="Fit any labels with one parameter",
        knobs=(N.within(1, 12).starting_at(7), FLIP_RATE, REACH, SEED),
        metrics=METRICS,
        run=run,
        printed=("omega", "labellings"),
    )
