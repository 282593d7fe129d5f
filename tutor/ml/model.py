"""What a model is: a way to turn a sample into a predictor, with a knob for its size."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.knobs import Dial, Knob, Settings
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, Loss
from tutor.ml.path import Predictor, SeparateFits, SizePath, Sizes
from tutor.ml.sample import Sample
from tutor.ml.world import World

if TYPE_CHECKING:
    from tutor.ml.evaluation.bias_variance import Decomposition
    from tutor.ml.worlds.targets import Curve


class Model:
    """A subclass gives a name, a size knob, and either `fit` or `path`. All else is optional."""

    name: ClassVar[str]
    size: ClassVar[Dial]
    summary: ClassVar[str] = ""  # a few words that begin with a verb: "Average the k nearest points"
    knobs: ClassVar[tuple[Knob, ...]] = ()  # further knobs, whose values are in `self.settings`
    losses: ClassVar[tuple[Loss, ...]] = (SQUARED,)  # add ZERO_ONE if it can vote between two classes
    larger_is_simpler: ClassVar[bool] = False  # as with k or a penalty; it tells overfitting from underfitting
    most_points: ClassVar[int] = 2000  # the top of the knob n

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
        return SeparateFits(sample, sizes, [self.fit(sample, size) for size in sizes])

    @property
    def shares_work(self) -> bool:
        """Whether all the sizes cost little more than one."""
        return type(self).path is not Model.path

    def size_in(self, world: World) -> Dial:
        """Give the size knob, on the range that suits this world."""
        return self.size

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

    def decomposition(self, x: Array, curve: "Curve", sizes: Sizes) -> "Decomposition | None":
        """Split the mean excess risk exactly, over equally likely sets of inputs x (sets, n) on the line."""
        return None

    def approximation_errors(self, world: World, sizes: Sizes) -> Array | None:
        """Give the least excess risk that any predictor of each size has: (sizes,)."""
        return None

    def refit_each(self, samples: Sequence[Sample], size: float, x: Array) -> Array:
        """Fit one size to each of some samples of equal n, and predict at x: (samples, m)."""
        return np.array([self.fit(sample, size)(x) for sample in samples])

    def refits_at_once(self, sample: Sample) -> int:
        """Say how many samples like this one `refit_each` can take in a few milliseconds."""
        return 1
