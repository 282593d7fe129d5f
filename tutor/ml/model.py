"""What a model is: a way to turn a sample into a predictor, with a knob for its size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tutor.core.experiment import Metric
from tutor.core.knobs import Dial, Knob, Settings
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, Loss
from tutor.ml.path import Predictor, SeparateFits, SizePath, Sizes
from tutor.ml.sample import Sample
from tutor.ml.world import World
from tutor.ml.worlds.targets import Curve


@dataclass(frozen=True, eq=False, kw_only=True)
class Decomposition:
    """The exact mean risks, by size, of a fit that is a weighted sum of the y: f(x) = Σ wᵢ(x) yᵢ."""

    bias2: Array  # E (the average fit − the truth)²
    from_inputs: Array  # the variance that is there even with no noise
    from_noise: Array  # the variance that each unit of noise² adds: E Σ wᵢ(x)²
    misfit: Array  # the training risk with no noise
    own_weight: Array  # wᵢ(xᵢ), averaged over the sample
    squared_weights: Array  # Σⱼ wⱼ(xᵢ)², averaged over the sample

    def variance(self, noise: float) -> Array:
        return self.from_inputs + noise**2 * self.from_noise

    def retest(self, noise: float) -> Array:
        """Give the mean risk on new values of y at the training inputs."""
        return self.misfit + noise**2 * (1 + self.squared_weights)

    def train(self, noise: float) -> Array:
        return self.misfit + noise**2 * (1 - 2 * self.own_weight + self.squared_weights)

    def at(self, rows: NDArray[np.intp]) -> "Decomposition":
        """Keep only some sizes."""
        return Decomposition(**{name: values[rows] for name, values in vars(self).items()})


class Model:
    """A subclass gives a name, a size knob, and either `fit` or `path`. All else is optional."""

    name: ClassVar[str]
    size: ClassVar[Dial]
    summary: ClassVar[str] = ""  # a few words that begin with a verb: "Average the k nearest points"
    knobs: ClassVar[tuple[Knob, ...]] = ()  # further knobs, whose values are in `self.settings`
    losses: ClassVar[tuple[Loss, ...]] = (SQUARED,)  # add ZERO_ONE if it can vote between two classes
    is_random: ClassVar[bool] = False  # it makes random choices, seeded by the sample's `luck`
    larger_is_simpler: ClassVar[bool] = False  # as with k or a penalty; it tells overfitting from underfitting
    most_points: ClassVar[int] = 2000  # the top of the knob n
    is_slow: ClassVar[bool] = False  # even a fit to a few points outlasts a frame, so simulations take fewer samples

    def __init__(self, settings: Settings | None = None) -> None:
        given = settings or {}
        self.settings = {knob.name: given.get(knob.name, knob.default) for knob in self.knobs}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and type(other) is type(self) and other.settings == self.settings

    def __hash__(self) -> int:
        return hash((type(self), *self.settings.values()))

    def fit(self, sample: Sample, size: Any) -> Predictor:
        """Fit one size."""
        return partial(self.path(sample, (size,)).predict_one, 0)

    def path(self, sample: Sample, sizes: Sizes) -> SizePath:
        """Fit several sizes. Write this in place of `fit` where they can share the work."""
        return SeparateFits(sample, sizes, self.fit)

    @property
    def shares_work(self) -> bool:
        """Whether all the sizes cost little more than one."""
        return type(self).path is not Model.path

    def size_in(self, world: World) -> Dial:
        """Give the size knob, on the range that suits this world."""
        return self.size

    def knobs_in(self, world: World) -> tuple[Knob, ...]:
        """Give the further knobs, on the ranges that suit this world."""
        return self.knobs

    def most_points_in(self, world: World) -> int:
        """Give the top of the knob n in this world."""
        return self.most_points

    def metrics_in(self, world: World) -> Mapping[str, Metric]:
        """Declare the metrics that the path reports in this world."""
        return {}

    def objection(self, world: World) -> str:
        """Say why the model makes no sense in this world, if it doesn't."""
        if world.loss in self.losses:
            return ""
        return f"{self.name} predicts {self.losses[0].predicts}, and here y is {world.loss.predicts}"

    def listing(self, world: World) -> str:
        """Write numpy lines that define `fit(x)` from the sample `x`, `y` and the knobs, all known by name.

        With one input x is (n,), and otherwise (n, inputs).
        """
        return ""

    # Closed forms. Each is optional, and is tested against the general route in evaluation/.

    def leave_one_out(self, sample: Sample, sizes: Sizes) -> Array | None:
        """Predict each point from all the others, without refitting: (sizes, n)."""
        return None

    def decomposition(self, x: Array, curve: Curve, sizes: Sizes) -> Decomposition | None:
        """Split the mean excess risk exactly, over equally likely sets of inputs x (sets, n) on the line."""
        return None

    def approximation_errors(self, world: World, sizes: Sizes) -> Array | None:
        """Give the least excess risk that any predictor of each size has: (sizes,)."""
        return None

    def refit_each(self, samples: Sequence[Sample], size: float, x: Array) -> Array:
        """Fit one size to each of some samples of equal n, and predict at x: (samples, m)."""
        return np.array([self.path(sample, (size,)).predict_one(0, x) for sample in samples])

    def refits_at_once(self, sample: Sample) -> int:
        """Say how many samples like this one `refit_each` can take in a few milliseconds."""
        return 1
