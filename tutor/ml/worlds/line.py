"""What the worlds on the line share: x is uniform on [−1, 1]."""

from functools import partial

import numpy as np

from tutor.core.plots import with_breaks
from tutor.core.view import Array, Axis, Series
from tutor.ml.numerics.quadrature import gauss_rule
from tutor.ml.path import SizePath
from tutor.ml.sample import Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.world import Estimate, Population, World
from tutor.ml.worlds.targets import Curve, Target

X_AXIS = Axis("x", -1, 1)
GRID = np.linspace(-1, 1, 257)  # where curves are drawn
COARSE = GRID[::4]  # where overlaid curves are drawn


def draw(seed: int, n: int) -> tuple[Array, Array]:
    """Draw x and standard normal errors, each (n,). A larger n adds points to the same sample."""
    return stream(seed, Purpose.INPUTS).uniform(-1, 1, n), stream(seed, Purpose.ERRORS).standard_normal(n)


def draw_batch(seed: int, n: int, count: int, batch: int = 0) -> tuple[Array, Array]:
    """Draw x and errors for `count` further samples, each (count, n). A larger n adds points to the same samples."""
    x = stream(seed, Purpose.BATCH_INPUTS, batch).uniform(-1, 1, (n, count))
    errors = stream(seed, Purpose.BATCH_ERRORS, batch).standard_normal((n, count))
    return np.ascontiguousarray(x.T), np.ascontiguousarray(errors.T)


def draw_repeat(seed: int, n: int, repeat: int) -> tuple[Array, Array]:
    """Draw x and errors for the learner's sample (repeat 0), or for another."""
    if repeat == 0:
        return draw(seed, n)
    (x,), (errors,) = draw_batch(seed, n, count=1, batch=repeat - 1)
    return x, errors


def overlaid(label: str, curves: Array, at: Array = COARSE) -> Series:
    """Draw curves (count, at) as one faint series."""
    return Series("ghost", label, with_breaks(np.broadcast_to(at, curves.shape)), with_breaks(curves))


def distances_by_search(curve: Curve, path: SizePath, shown: Target = np.asarray) -> Estimate:
    """Measure how far each size's fit is from the curve, knowing nothing of its shape. `shown` alters predictions."""

    def predictor(index: int, x: Array) -> Array:
        return shown(path.predict_one(index, x[:, None]))

    # Most models jump or bend at a point of the sample, or halfway between two.
    x = np.sort(path.sample.x[:, 0])
    hints = np.concatenate([x, (x[1:] + x[:-1]) / 2])
    results = [curve.distance_of(partial(predictor, index), hints) for index in range(len(path.sizes))]
    return Estimate(*np.transpose(results))


class LineWorld(World):
    """A world with one input."""

    is_on_line = True

    def population(self, path: SizePath) -> Population:
        x, weights = gauss_rule(2, GRID)
        return Population(x[:, None], weights)

    def overlay_inputs(self, sample: Sample) -> Array:
        return COARSE[:, None]

    def overlay(self, label: str, curves: Array) -> Series:
        return overlaid(label, curves)
