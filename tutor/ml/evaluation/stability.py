"""How much a fit changes when one training point is replaced by a fresh one."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from tutor.core.cache import cached
from tutor.core.gradual import gradually_in_steps
from tutor.core.view import Array
from tutor.ml.model import Model
from tutor.ml.numerics.quadrature import excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.path import SizePath
from tutor.ml.sample import Sample
from tutor.ml.world import Population, World

TRIALS = 40


@dataclass(frozen=True, eq=False)
class Replacements:
    """What happened in each trial so far."""

    moves: Array  # the root-mean-square move of the fit
    loss_changes: Array  # the mean absolute change in the loss at a fresh point
    curves: Array  # (trials, m): the new fits at the world's `overlay_inputs`
    done: float = 1.0


def replacements(model: Model, world: World, sample: Sample, size: float) -> Iterator[Replacements]:
    """Run TRIALS trials. In trial j, a fresh point takes the place of point j, counted modulo n."""
    at_once = model.refits_at_once(sample)
    batches = [range(start, min(start + at_once, TRIALS)) for start in range(0, TRIALS, at_once)]
    for finished in gradually_in_steps(_run_trials, batches, model, world, sample, size):
        if not finished:
            unknown = np.full(1, np.nan)
            yield Replacements(unknown, unknown, curves=np.empty((0, 0)), done=0.0)
            continue
        moves, loss_changes, curves = map(np.concatenate, zip(*finished.values(), strict=True))
        yield Replacements(moves, loss_changes, curves, done=len(finished) / len(batches))


def distance(one: Array, other: Array) -> Array:
    """Give √E (f(x) − g(x))² for two fits given at NODES (..., nodes), or 0 where that is only rounding error."""
    return np.sqrt(rounded_to_zero(excess_risk(one, other)))


def _run_trials(
    trials: range, model: Model, world: World, sample: Sample, size: float
) -> Generator[float, None, tuple[Array, Array, Array]]:
    original = _original(model, sample, size)
    yield from original.slow_work()
    population, x, before = _compared_at(world, original)
    fresh = _fresh(world, sample)
    samples = [_with_one_replaced(sample, fresh, trial) for trial in trials]
    if original.is_slow_to_fit():
        paths = [model.path(replaced, (size,)) for replaced in samples]
        for path in paths:
            yield from path.work()
        refits = np.array([path.predict_one(0, x) for path in paths])
    else:
        refits = model.refit_each(samples, size, x)
    after, curves = np.split(refits, [len(population.x)], axis=1)
    with np.errstate(over="ignore", invalid="ignore"):
        moves = np.sqrt(rounded_to_zero((after - before) ** 2 @ population.weights))
        loss_changes = world.loss_change(sample, population.x, before, after) @ population.weights
    return moves, np.where(moves == 0, 0.0, loss_changes), curves.copy()


@cached()
def _original(model: Model, sample: Sample, size: float) -> SizePath:
    return model.path(sample.with_points(sample.x, sample.y), (size,))


@cached()
def _compared_at(world: World, path: SizePath) -> tuple[Population, Array, Array]:
    """Give the population, the inputs to predict at (its own, then those drawn), and the fit on the population."""
    population = world.population(path)
    drawn = world.overlay_inputs(path.sample)
    x = population.x if drawn is None else np.vstack([population.x, drawn])
    return population, x, path.predict_one(0, population.x)


@cached()
def _fresh(world: World, sample: Sample) -> Sample:
    return world.fresh(sample, TRIALS)


def _with_one_replaced(sample: Sample, fresh: Sample, trial: int) -> Sample:
    x, y = sample.x.copy(), sample.y.copy()
    old, new = trial % sample.n, trial % fresh.n
    x[old], y[old] = fresh.x[new], fresh.y[new]
    return sample.with_points(x, y)
