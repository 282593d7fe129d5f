"""Many samples from the default world. Their risks are told by quantiles, since the mean may not exist."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.gradual import gradually
from tutor.core.knobs import Settings
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Series
from tutor.experiments.batches import BATCH, batches_a_view, samples, world_of
from tutor.ml.evaluation.stability import distance
from tutor.ml.numerics.refit import refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.targets import TARGET, target_named

TOP_DEGREE = 10
BATCHES = 4
SAMPLES = BATCHES * BATCH

KNOBS = (N.within(2, 1000), NOISE, DEGREE.within(0, TOP_DEGREE), TARGET, SEED)
METRICS = {
    "train": Metric(f"the median training risk of {SAMPLES} samples"),
    "test": Metric(f"the median exact test risk of {SAMPLES} samples"),
}


@dataclass(frozen=True, eq=False)
class ResampledRisks:
    """The risks of some samples at every degree."""

    train: Array  # (samples, degrees)
    excess: Array  # (samples, degrees)
    apart: Array  # (samples / 2, degrees): the distance between the fits to two samples

    @property
    def done(self) -> float:
        """The share of all the samples that these are."""
        return len(self.train) / SAMPLES

    def summary(self, noise: float, degree: int) -> tuple[dict[str, float], Chart]:
        """Give METRICS, and the chart of both medians with the middle 80% of test risks."""
        train = np.median(self.train, axis=0)
        low, test, high = np.quantile(self.excess, (0.1, 0.5, 0.9), axis=0) + noise**2
        band = Series("band", "10–90%", np.arange(TOP_DEGREE + 1.0), y=low, top=high, shows="test")
        chart = risk_by_degree(train, test, degree, band, floor(noise**2))
        medians = {"train": float(train[degree]), "test": float(test[degree])}
        return medians, replace(chart, title="")  # the legend needs the room


def resampled_risks(settings: Settings) -> Iterator[ResampledRisks]:
    """Yield the risks of more samples each time, and at last of all of them."""
    stride = batches_a_view(settings["n"])
    for batches in gradually(_score_batch, range(BATCHES), *world_of(settings), stride=stride):
        yield ResampledRisks(
            train=np.concatenate([batch.train for batch in batches.values()]),
            excess=np.concatenate([batch.excess for batch in batches.values()]),
            apart=np.concatenate([batch.apart for batch in batches.values()]),
        )


def _score_batch(batch: int, n: int, noise: float, target: str, seed: int) -> ResampledRisks:
    x, y = samples(batch, n, noise, target, seed)
    fits = refit(x, y, TOP_DEGREE)
    return ResampledRisks(
        train=rounded_to_zero(fits.train),
        excess=rounded_to_zero(fits.excess(target_named(target, seed))),
        apart=distance(fits.on_nodes[::2], fits.on_nodes[1::2]),
    )
