"""A training sample."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.loss import SQUARED, Loss

Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Ingredients:
    """What y = signal + noise · errors is made of. It stays the same object while only the noise is turned."""

    x: Array
    signal: Array
    errors: Array
    probes: Array


@dataclass(frozen=True, eq=False)
class Sample:
    """Inputs x (n, inputs) and their outputs y (n,). With two classes, y is 0 or 1."""

    x: Array
    y: Array
    loss: Loss = SQUARED
    # The rest only makes models faster, and any model may ignore it.
    probes: Array = field(default_factory=lambda: np.empty((0, 1)))  # (m, inputs): where predictions will be wanted
    is_on_line: bool = False  # there is one input, whose values are distinct and lie in [−1, 1]
    ingredients: Ingredients | None = None
    noise: float = 0.0

    @property
    def n(self) -> int:
        return self.y.size

    def without(self, held: Flags) -> "Sample":
        """Leave out some points, which become the probes."""
        return Sample(self.x[~held], self.y[~held], self.loss, probes=self.x[held], is_on_line=self.is_on_line)

    def with_points(self, x: Array, y: Array) -> "Sample":
        """Put other points in place of these."""
        return replace(self, x=x, y=y, ingredients=None)
