"""A model's predictors at many sizes, all fitted to one sample."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.view import Array
from tutor.ml.sample import Flags, Sample

Predictor = Callable[[Array], Array]  # from inputs (m, inputs) to predictions (m,); with two classes, votes for 1
Sizes = tuple[float, ...]  # rising; ints if the size knob is whole


@dataclass(frozen=True, eq=False)
class Staircases:
    """A function on [−1, 1] for each size, constant between its edges. A piece may have no width."""

    edges: Array  # (sizes, pieces + 1): each row rises from −1 to 1
    heights: Array  # (sizes, pieces)

    @property
    def has_shared_edges(self) -> bool:
        """Whether `edges` is one row that is broadcast to all the sizes."""
        return self.edges.strides[0] == 0


class SizePath:
    """The fits to one sample at each of `sizes`. A subclass needs only `predict`; the rest are shortcuts."""

    is_rough = False  # it is what `so_far` gave, and not the finished fits

    def __init__(self, sample: Sample, sizes: Sizes) -> None:
        self.sample = sample
        self.sizes = sizes

    def predict(self, x: Array) -> Array:
        """Predict at x (m, inputs) with every size: (sizes, m). A size that can't be fitted gives NaN."""
        raise NotImplementedError

    def predict_one(self, index: int, x: Array) -> Array:
        """Predict at x (m, inputs) with one size: (m,)."""
        return np.asarray(self.predict(x)[index])

    @cached_property
    def at_probes(self) -> Array:
        """The predictions at the sample's probes: (sizes, probes)."""
        return self.predict(self.sample.probes)

    def at_sample(self) -> Array:
        """Predict at the sample's own inputs: (sizes, n)."""
        return self.predict(self.sample.x)

    def training_risks(self) -> Array:
        """Average the loss on the sample: (sizes,)."""
        return self.sample.loss.risk(self.at_sample(), self.sample.y)

    def risks_at_probes(self, y: Array) -> Array:
        """Average the loss at the sample's probes, whose outputs are y: (sizes,)."""
        return self.sample.loss.risk(self.at_probes, y)

    def staircases(self) -> Staircases | None:
        """Give the fits as steps if they are steps, for an exact risk. It is asked only of a sample on the line."""
        return None

    def at_nodes(self) -> Array | None:
        """Give the fits at the quadrature's NODES if they are polynomials, for an exact risk. Likewise on the line."""
        return None

    def kinks(self) -> Array | None:
        """Give the x between which every fit is smooth and gentle, for a quick risk. Likewise on the line."""
        return None

    def is_determined(self) -> Flags:
        """Say for each size whether the sample settles the fit. Only those compete to be the best."""
        return np.ones(len(self.sizes), dtype=bool)

    def is_slow_to_fit(self) -> bool:
        """Say whether `work` is sure to outlast a frame, so that one size had better be fitted and shown first."""
        return False

    def is_slow_to_test(self) -> bool:
        """Say whether even one size's test risk would outlast a frame, though its picture and training risk won't."""
        return False

    def work(self) -> Iterator[float]:
        """Do a slow fit a few milliseconds at a time, yielding the share done. It can be resumed or skipped."""
        return iter(())

    def slow_work(self) -> Iterator[float]:
        """Give `work` if it is sure to outlast a frame, and otherwise nothing."""
        return self.work() if self.is_slow_to_fit() else iter(())

    def so_far(self) -> "SizePath | None":
        """Give the fits as they stand partway through `work`, if they are worth a look, as a path that `is_rough`.

        It must be quick to make and to draw, and must not change as the work goes on.
        """
        return None

    def metrics(self, index: int) -> Mapping[str, float]:
        """Give the model's own metrics at one size."""
        return {}

    def remark(self, index: int) -> str:
        """Say, in at most 78 columns, what matters more about one fit than how its risk ranks. Often nothing does."""
        return ""

    def left_out(self, index: int) -> tuple[str, ...]:
        """Name the terms that one fit had to do without."""
        return ()


class SeparateFits(SizePath):
    """A path made by fitting each size on its own. The fits may be anyone's, so they get copies and are checked."""

    def __init__(self, sample: Sample, sizes: Sizes, fit: Callable[[Sample, Any], Predictor]) -> None:
        super().__init__(sample, sizes)
        self._predictors = [fit(sample.with_points(sample.x.copy(), sample.y.copy()), size) for size in sizes]
        if not all(map(callable, self._predictors)):
            raise TutorError("fit returned no predictor", "return a function of x")

    def predict(self, x: Array) -> Array:
        return np.array([self.predict_one(index, x) for index in range(len(self.sizes))])

    def predict_one(self, index: int, x: Array) -> Array:
        if not len(x):
            return np.empty(0)
        predictions = np.asarray(self._predictors[index](x.copy()), dtype=float)
        if predictions.shape not in ((len(x),), (len(x), 1)):
            cause = f"the predictor gave shape {predictions.shape} for x of shape {x.shape}"
            raise TutorError(cause, "return one number for each row of x")
        if np.isnan(predictions).any():
            raise TutorError("the predictor gave nan", "return a number for each row of x")
        return predictions.ravel()


class NoFits(SizePath):
    """A stand-in for fits that are not ready, or can't be made."""

    def predict(self, x: Array) -> Array:
        return np.full((len(self.sizes), len(x)), np.nan)


def unfinished(path: SizePath) -> SizePath:
    """Give what can be drawn of a path whose work is not done: its fits so far, or else none."""
    return path.so_far() or NoFits(path.sample, path.sizes)
