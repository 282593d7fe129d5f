"""What editing points does to a fit: how far the whole of it moves, and how hard one point pulls on it."""

import numpy as np

from tutor.core.cache import cached
from tutor.core.view import Array
from tutor.ml.evaluation.stability import distance
from tutor.ml.loss import SQUARED, decide
from tutor.ml.model import Model
from tutor.ml.models.polynomial import Polynomial
from tutor.ml.numerics.arnoldi import orthonormal_basis
from tutor.ml.numerics.rounding import rounded_to_zero, zeroed_within
from tutor.ml.path import SizePath, Staircases
from tutor.ml.world import World
from tutor.ml.worlds.stripes import decisions

Fit = tuple[SizePath, int]  # a path, and one size's place in it

SHARE_ERROR = 0.005  # of a share of x that is counted on a world's population
RELATIVE_ERROR = 0.02  # of a distance that is averaged over it
ROUNDING = 1e-10


def shift_between(world: World, old: Fit, new: Fit) -> tuple[float, float]:
    """Measure how far apart two fits are, and how far that measure may be off.

    For numbers it is the root-mean-square distance. For classes it is the share of x on which they disagree.
    """
    is_squared = world.loss is SQUARED
    if world.is_on_line:
        old_nodes, new_nodes = old[0].at_nodes(), new[0].at_nodes()
        if is_squared and old_nodes is not None and new_nodes is not None:
            return float(distance(old_nodes[old[1]], new_nodes[new[1]])), 0.0
        if (old_stairs := _staircase(*old)) and (new_stairs := _staircase(*new)):
            return _between_staircases(world, old_stairs, new_stairs), 0.0
    population = world.population(old[0])
    before, after = (path.predict_one(index, population.x) for path, index in (old, new))
    shift = _weighed(world, before, after, population.weights)
    return shift, RELATIVE_ERROR * shift if is_squared else SHARE_ERROR


@cached()
def lifted_fit(model: Model, fit: Fit, row: int) -> SizePath:
    """Fit the same size again, with one point's y raised by 1."""
    path, index = fit
    sample = path.sample
    lifted = sample.with_points(sample.x, sample.y + (np.arange(sample.n) == row))
    return model.path(lifted, (path.sizes[index],))


def pull_of(model: Model, fit: Fit, row: int) -> tuple[float, float]:
    """Give one point's residual, and its leverage: how far the fit at its x rises if its y rises by 1."""
    path, index = fit
    sample, size = path.sample, path.sizes[index]
    if type(model) is Polynomial and sample.is_on_line:
        q = orthonormal_basis(sample.x[:, 0], int(size)).on_sample
        fitted = (q @ sample.y) @ q[:, row]
        leverage = q[:, row] @ q[:, row]
    else:
        (fitted,) = path.predict_one(index, sample.x[[row]])
        (leverage,) = lifted_fit(model, fit, row).predict_one(0, sample.x[[row]]) - fitted
    residual, leverage = zeroed_within(np.array([sample.y[row] - fitted, leverage]), ROUNDING).tolist()
    return residual, leverage


def _staircase(path: SizePath, index: int) -> Staircases | None:
    """Give one size's fit as steps. A polynomial's classes are steps too."""
    stairs = path.staircases() if path.sample.loss is SQUARED else decisions(path)
    return None if stairs is None else Staircases(stairs.edges[[index]], stairs.heights[[index]])


def _between_staircases(world: World, old: Staircases, new: Staircases) -> float:
    edges = np.union1d(old.edges, new.edges)
    before, after = (one.heights[0, np.searchsorted(one.edges[0], edges[1:]) - 1] for one in (old, new))
    return _weighed(world, before, after, np.diff(edges) / 2)


def _weighed(world: World, before: Array, after: Array, weights: Array) -> float:
    if world.loss is SQUARED:
        return float(np.sqrt(rounded_to_zero((after - before) ** 2 @ weights)))
    return float(np.abs(decide(after) - decide(before)) @ weights)
