"""Many samples from the default world. Their risks are told by quantiles, since the mean may not exist."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.knobs import Settings
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Series
from tutor.experiments.batches import BATCH, batches_a_view, samples, world_of
from tutor.experiments.gradual import gradually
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
class Resamples:
    noise: float
    train: Array  # (samples, degrees)
    excess: Array  # (samples, degrees)
    apart: Array  # (samples / 2, degrees): the distance between the fits to two samples

    @property
    def done(self) -> float:
        return len(self.train) / SAMPLES

    def summary(self, degree: int) -> tuple[dict[str, float], Chart]:
        """METRICS, and the chart of both medians with the middle 80% of test risks."""
        train = np.median(self.train, axis=0)
        low, test, high = np.quantile(self.excess, (0.1, 0.5, 0.9), axis=0) + self.noise**2
        band = Series("band", "10–90%", np.arange(TOP_DEGREE + 1.0), low, high)
        chart = risk_by_degree(train, test, degree, band, floor(self.noise**2))
        return {"train": float(train[degree]), "test": float(test[degree])}, replace(chart, title="")


def resamples(settings: Settings) -> Iterator[Resamples]:
    """More samples each time."""
    for batches in gradually(_scores, range(BATCHES), *world_of(settings), stride=batches_a_view(settings["n"])):
        yield Resamples(settings["noise"], *map(np.concatenate, zip(*batches.values(), strict=True)))


def _scores(batch: int, n: int, noise: float, target: str, seed: int) -> tuple[Array, Array, Array]:
    fits = refit(*samples(batch, n, noise, target, seed), TOP_DEGREE)
    apart = distance(fits.on_nodes[::2], fits.on_nodes[1::2])
    excess = fits.excess(target_named(target, seed))
    return rounded_to_zero(fits.train), rounded_to_zero(excess), apart
