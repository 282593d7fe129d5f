"""The training and test risk of any model in any world, at every size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan

import numpy as np

from tutor.core.cache import cached
from tutor.core.gradual import BY_THE_CLOCK, Pause, gradually, paced
from tutor.core.view import Array
from tutor.ml.model import Model
from tutor.ml.path import NoFits, SizePath, Sizes
from tutor.ml.sample import Flags, Sample
from tutor.ml.world import Estimate, World

NEARLY_DONE = 0.99  # the most that a rough result claims


@dataclass(frozen=True, eq=False)
class ScoredPath:
    """A path with its risks, which are worked out when they are first wanted."""

    path: SizePath
    world: World
    is_tested: bool = True  # if not, its test risks are NaN

    @cached_property
    def train(self) -> Array:
        return self.path.training_risks()

    @cached_property
    def excess(self) -> Estimate:
        if not self.is_tested:
            return Estimate.exactly(np.full(len(self.path.sizes), np.nan))
        return self.world.above_floor(self.path)


class SizeRisks:
    """One sample's risks at each size, gathered from paths. They are NaN at a size that no path has.

    Where two paths have the same size, the later one counts.
    """

    def __init__(self, world: World, sample: Sample, sizes: Sizes, parts: list[ScoredPath], done: float = 1.0) -> None:
        self.world = world
        self.sample = sample
        self.sizes = sizes
        self.done = done  # below 1 while some sizes are still to come
        self._parts = parts
        self.train: Array = np.full(len(sizes), np.nan)
        self.excess: Array = np.full(len(sizes), np.nan)
        self.errors: Array = np.full(len(sizes), np.nan)
        self.is_determined: Flags = np.ones(len(sizes), dtype=bool)
        for part in parts:
            rows = np.searchsorted(sizes, part.path.sizes)
            self.train[rows] = part.train
            self.excess[rows] = part.excess.values
            self.errors[rows] = part.excess.errors
            self.is_determined[rows] = part.path.is_determined()

    @property
    def test(self) -> Array:
        return self.excess + self.world.floor

    def error_at(self, index: int) -> float:
        """Say how far one test risk may be off. It is 0 for one that is not there."""
        error = float(self.errors[index])
        return 0.0 if isnan(error) else error

    def fit_of(self, size: float) -> tuple[SizePath, int]:
        """Find the path that has one size's fit, and the size's place in it."""
        for part in reversed(self._parts):
            if size in part.path.sizes:
                return part.path, part.path.sizes.index(size)
        return NoFits(self.sample, (size,)), 0

    def best(self) -> int:
        """Find the place of the lowest test risk, among the sizes that the sample determines."""
        return lowest(np.where(self.is_determined, self.excess, np.nan))


def lowest(risks: Array) -> int:
    """Find the first place of the lowest risk, passing over NaN."""
    return int(np.argmin(np.where(np.isnan(risks), np.inf, risks)))


def size_risks(model: Model, world: World, n: int, sizes: Sizes, first: float) -> Iterator[SizeRisks]:
    """Fit and score every size. Slow work yields rough results, in which the size `first` is the first to appear."""
    sample = sample_of(world, n)
    if not model.shares_work:
        order = [first, *(size for size in sizes if size != first)]
        for by_size in gradually(_scored_size, order, model, world, n, stride=BY_THE_CLOCK):
            yield SizeRisks(world, sample, sizes, list(by_size.values()), done=len(by_size) / len(sizes))
        return

    for parts, done in _rough_paths(model, world, n, sizes, first):
        yield SizeRisks(world, sample, sizes, parts, done=min(done, NEARLY_DONE))
    yield final_risks(model, world, n, sizes)


def _rough_paths(
    model: Model, world: World, n: int, sizes: Sizes, first: float
) -> Iterator[tuple[list[ScoredPath], float]]:
    """Do the whole path's work. After each slice of it, yield what can be shown and the share that is done."""
    scored = _whole_path(model, world, n, sizes)
    whole = scored.path
    present: ScoredPath | None = None
    if whole.is_slow_to_test():
        present = replace(_present_path(model, world, n, (first,)), is_tested=False)
        yield [present], 0.0

    pause = Pause()
    for done in whole.work():
        if present is None and (pause.is_due or whole.is_slow_to_fit()):
            present = scored if sizes == (first,) else _present_path(model, world, n, (first,))
            for _ in paced(present.path.work()):
                yield _so_far(present), done
        elif present is None or not pause.is_due:
            continue
        yield [*_so_far(scored), present], done
        pause.restart()


def _so_far(scored: ScoredPath) -> list[ScoredPath]:
    """Give the fits of an unfinished path as they stand, if it has any to show."""
    rough = scored.path.so_far()
    return [ScoredPath(rough, scored.world, is_tested=not rough.is_slow_to_test())] if rough else []


@cached()
def final_risks(model: Model, world: World, n: int, sizes: Sizes) -> SizeRisks:
    """Fit and score every size in one go."""
    return SizeRisks(world, sample_of(world, n), sizes, [_whole_path(model, world, n, sizes)])


@cached()
def sample_of(world: World, n: int) -> Sample:
    """Give the learner's sample, as the same object for as long as it is the same."""
    return world.sample(n)


@cached(2)
def one_fit(model: Model, sample: Sample, size: float) -> SizePath:
    """Give one size's path, as the same object from view to view, so that its work is done once."""
    return model.path(sample, (size,))


def _path(model: Model, world: World, n: int, sizes: Sizes) -> ScoredPath:
    return ScoredPath(model.path(sample_of(world, n), sizes), world)


@cached()
def _whole_path(model: Model, world: World, n: int, sizes: Sizes) -> ScoredPath:
    return _path(model, world, n, sizes)


@cached()
def _present_path(model: Model, world: World, n: int, sizes: Sizes) -> ScoredPath:
    return _path(model, world, n, sizes)


def _scored_size(size: float, model: Model, world: World, n: int) -> ScoredPath:
    scored = _path(model, world, n, (size,))
    _ = scored.train, scored.excess  # worked out now, so that the time counts towards this piece
    return scored
