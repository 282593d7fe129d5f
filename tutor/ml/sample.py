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
    # A model may ignore the rest.
    probes: Array = field(default_factory=lambda: np.empty((0, 1)))  # (m, inputs): where predictions will be wanted
    is_on_line: bool = False  # there is one input, whose values are distinct and lie in [−1, 1]
    ingredients: Ingredients | None = None
    noise: float = 0.0
    names: tuple[str, ...] | None = None  # of a table's features; if it has none, x is one column of zeros
    copies: NDArray[np.intp] | None = None  # labels 0, 1, ... shared by copies of a row, if any row has one
    luck: int = 0  # a seed for a model's own random choices, which differs between samples on the same fixed inputs

    @property
    def input_names(self) -> tuple[str, ...]:
        return tuple(f"x{number + 1}" for number in range(self.x.shape[1])) if self.names is None else self.names

    @property
    def n(self) -> int:
        return self.y.size

    def without(self, held: Flags) -> "Sample":
        """Leave out some points, which become the probes."""
        return replace(self.with_points(self.x[~held], self.y[~held]), probes=self.x[held])

    def with_points(self, x: Array, y: Array) -> "Sample":
        """Put other points in place of these."""
        return replace(self, x=x, y=y, ingredients=None, copies=None)
