"""Estimating the test risk from the sample alone, by scoring each point with a fit that never saw it."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from tutor.core.cache import cached
from tutor.core.gradual import gradually_in_steps
from tutor.core.view import Array
from tutor.ml.model import Model
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.path import NoFits, SizePath, Sizes
from tutor.ml.sample import Flags, Sample

SPLITS = ("hold-out", "5-fold", "10-fold", "one-out")


@dataclass(frozen=True, eq=False)
class HeldOutCosts:
    """What each point cost while it was set aside."""

    folds: list[Flags]  # which points each fold sets aside
    costs: Array  # (sizes, n); NaN for a point not scored, or a size that the points kept don't determine
    done: float = 1.0

    def risks(self, held: Flags | None = None) -> Array:
        """Average the costs of some points, or of all that are ever set aside: (sizes,)."""
        points = np.any(self.folds, axis=0) if held is None else held
        return rounded_to_zero(self.costs[:, points].mean(axis=1))


@cached()
def folds_of(sample: Sample, split: str) -> list[Flags]:
    """Deal the points, which are already in a random order, into folds in turn. Copies of a row go together."""
    groups = np.arange(sample.n) if sample.copies is None else sample.copies
    if split == "one-out":
        from_the_left = dict.fromkeys(groups[np.argsort(sample.x[:, 0], kind="stable")].tolist())
        return [groups == group for group in from_the_left]
    count = min(3 if split == "hold-out" else int(split.removesuffix("-fold")), int(groups.max()) + 1)
    return [groups % count == fold for fold in ([count - 1] if split == "hold-out" else range(count))]


def cross_validate(model: Model, sample: Sample, sizes: Sizes, split: str) -> Iterator[HeldOutCosts]:
    """Score every size on the points set aside. Slow work yields rough results, with some folds missing."""
    folds = folds_of(sample, split)
    if split == "one-out" and (costs := _costs_by_closed_form(model, sample, sizes)) is not None:
        yield HeldOutCosts(folds, costs)
        return
    for finished in gradually_in_steps(_costs_of_fold, range(len(folds)), model, sample, sizes, split):
        costs = np.full((len(sizes), sample.n), np.nan)
        for fold, own in finished.items():
            costs[:, folds[fold]] = own
        yield HeldOutCosts(folds, costs, done=len(finished) / len(folds))


def fit_without(model: Model, sample: Sample, sizes: Sizes, held: Flags) -> SizePath:
    """Fit the points that are not held. Those that are become the probes."""
    kept = sample.without(held)
    return model.path(kept, sizes) if kept.n else NoFits(kept, sizes)


def held_out_predictions(path: SizePath) -> Array:
    """Predict the points held: (sizes, points held). NaN at a size that the rest don't determine."""
    return np.where(path.is_determined()[:, None], path.at_probes, np.nan)


def _costs_of_fold(fold: int, model: Model, sample: Sample, sizes: Sizes, split: str) -> Generator[float, None, Array]:
    held = folds_of(sample, split)[fold]
    path = fit_without(model, sample, sizes, held)
    yield from path.slow_work()
    with np.errstate(over="ignore"):
        return sample.loss.cost(held_out_predictions(path), sample.y[held])


@cached()
def _costs_by_closed_form(model: Model, sample: Sample, sizes: Sizes) -> Array | None:
    predictions = model.leave_one_out(sample, sizes) if sample.copies is None and sample.n > 1 else None
    return None if predictions is None else sample.loss.cost(predictions, sample.y)
