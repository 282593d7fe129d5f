"""A table whose target is 0 or 1, as a world of two classes."""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.experiment import Metric
from tutor.core.standard_knobs import NOISE
from tutor.core.view import Array, Axis
from tutor.ml.loss import ZERO_ONE
from tutor.ml.path import SizePath
from tutor.ml.sample import Sample
from tutor.ml.world import Estimate
from tutor.tables.world import METRICS, TableWorld, held_y

CLASS_METRICS = METRICS | {
    "train": Metric("the training risk: the share of the n training rows that the rule gets wrong"),
    "test": Metric("the test risk: the share of the held-out rows that it gets wrong"),
}


@dataclass(frozen=True)
class ClassTableWorld(TableWorld):
    """It serves models that only classify. The noise flips labels."""

    loss = ZERO_ONE
    noise_knob = replace(NOISE.within(0, 0.5), meaning="the chance that a row's label is flipped", default=0.0)
    metrics = CLASS_METRICS

    @property
    def risk_axis(self) -> Axis:
        return Axis("risk", 0, 0.6)

    def sample(self, n: int, repeat: int = 0) -> Sample:
        y = self.columns.rows.column(self.columns.target)
        if not np.isin(y[~np.isnan(y)], (0, 1)).all():
            cause = f"this model predicts two classes, and {self.columns.target} is not a column of 0 and 1"
            raise TutorError(cause, "choose such a column as y, or another model")
        return replace(super().sample(n, repeat), loss=ZERO_ONE, ingredients=None)

    def with_noise(self, signal: Array, errors: Array) -> Array:
        """Flip the labels of the rows whose normal errors are the largest, so that more noise flips further rows."""
        threshold = -NormalDist().inv_cdf(self.noise) if self.noise else np.inf
        return np.abs(signal - (errors > threshold))

    def above_floor(self, path: SizePath) -> Estimate:
        y = held_y(path.sample)
        return Estimate.exactly(ZERO_ONE.risk(path.at_probes[:, : y.size], y))
