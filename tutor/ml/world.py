"""What a world is: where samples come from, how predictors are scored, and how both are pictured."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.edits import Edits
from tutor.core.experiment import Metric
from tutor.core.knobs import Dial
from tutor.core.points_knob import PointsKnob
from tutor.core.view import Array, Axis, Chart, Series
from tutor.ml.loss import ZERO_ONE, Loss
from tutor.ml.path import Predictor, SizePath
from tutor.ml.sample import Flags, Sample
from tutor.ml.worlds.targets import Curve


@dataclass(frozen=True, eq=False)
class Estimate:
    """A value for each size, and the most that each may be off by."""

    values: Array
    errors: Array

    @classmethod
    def exactly(cls, values: Array) -> "Estimate":
        return cls(values, np.zeros(values.shape))


@dataclass(frozen=True, eq=False)
class Population:
    """Fresh inputs x (m, inputs), with weights that sum to 1: E g(x) is about weights · g(x)."""

    x: Array
    weights: Array


class World:
    """One world at one noise and seed. A subclass is a frozen dataclass, so that equal worlds share their fits."""

    loss: Loss
    is_on_line = False  # x is one number, uniform on [−1, 1]
    floor_name = ""  # what a chart calls the lowest risk; empty where that is unknown
    test_note = ""  # printed after the test risk, unless that is exact
    points_knob: PointsKnob | None = None  # a world that has one also has a field `edits`, which `sample` applies

    @property
    def curve(self) -> Curve | None:
        """The true function, if y is that plus normal noise."""
        return None

    @property
    def blind_risk(self) -> float:
        """The risk of the best guess that ignores x, where it is known. This default suits two balanced classes."""
        return 0.5

    @property
    def n_knob(self) -> Dial:
        raise NotImplementedError

    @property
    def noise_knob(self) -> Dial:
        raise NotImplementedError

    @property
    def printed(self) -> tuple[str, ...]:
        """The metrics to print beside the risks, if they are reported."""
        return ()

    @property
    def metrics(self) -> Mapping[str, Metric]:
        """What `train` and `test` mean here, `excess` if the floor is known, and whatever `measure` reports."""
        raise NotImplementedError

    @property
    def floor(self) -> float:
        """The lowest risk that any predictor has, or 0 where that is unknown."""
        raise NotImplementedError

    @property
    def risk_axis(self) -> Axis:
        raise NotImplementedError

    def sample(self, n: int, repeat: int = 0) -> Sample:
        """Draw the learner's sample, or with `repeat` from 1 on, another. A larger n adds points to the same one."""
        raise NotImplementedError

    def edited(self, edits: Edits) -> "World":
        """Give the same world, with these edits to the learner's sample. It must have a `points_knob`."""
        return replace(self, edits=edits)  # type: ignore[type-var]

    def fresh(self, sample: Sample, count: int) -> Sample:
        """Draw up to so many points that are not in the sample."""
        return self.sample(count, repeat=1)

    def above_floor(self, path: SizePath) -> Estimate:
        """Score each size on fresh points: its test risk less the floor."""
        raise NotImplementedError

    def population(self, path: SizePath) -> Population:
        """Give inputs that are dense enough to compare fits like these on, to a few digits."""
        raise NotImplementedError

    def loss_change(self, sample: Sample, x: Array, one: Array, others: Array) -> Array:
        """Average, over y, the absolute change in the loss at each x when prediction `one` becomes `others`.

        This default suits two classes, where any change of class changes the loss by 1 whatever y is.
        """
        return np.abs(self.loss.cost(others, np.zeros(1)) - self.loss.cost(one, np.zeros(1)))

    def picture(self, path: SizePath, index: int) -> Chart:
        """Chart the sample, one size's fit, and the truth where it is known."""
        raise NotImplementedError

    def points(self, sample: Sample, chosen: Flags, predictor: Predictor) -> tuple[Array, Array]:
        """Say where on the picture some points of a sample go."""
        return sample.x[chosen, 0], sample.y[chosen]

    def overlay_inputs(self, sample: Sample) -> Array | None:
        """Give the inputs (m, 1) at which faint curves are drawn on the picture; None if it shows no curves."""
        return None

    def overlay(self, label: str, curves: Array) -> Series:
        """Draw predictions (count, m) at `overlay_inputs` as one faint series."""
        raise NotImplementedError

    def measure(self, path: SizePath, index: int) -> Mapping[str, float]:
        """Give the values of the world's own metrics, for one size's fit."""
        return {}

    def shown_inputs(self, sample: Sample) -> Array:
        """Give the sample's x as the learner knows it: (n,) for one input, and otherwise (n, inputs)."""
        return sample.x[:, 0] if sample.x.shape[1] == 1 else sample.x

    def remark(self, sample: Sample) -> str:
        """Say, in at most 78 columns, what matters more about the sample than any fit. Often nothing does."""
        is_hopeless = self.loss is ZERO_ONE and self.floor == 0.5
        return "The labels are coin tosses: every rule has a test risk of 0.5." if is_hopeless else ""

    def footnote(self, sample: Sample, n: int, room: int) -> str:
        """Say, in at most `room` columns, what the sample for this n leaves out."""
        return ""

    def listing(self) -> tuple[str, str] | None:
        """Write numpy lines that draw `x` and `y` from `n`, `noise` and `rng`, and lines that work out `test`."""
        return None
