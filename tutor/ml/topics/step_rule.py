"""A given rule on the line, in the form that a world can score and draw."""

import numpy as np

from tutor.core.view import Array
from tutor.ml.path import SizePath, Staircases
from tutor.ml.sample import Sample
from tutor.ml.world import World


class StepRule(SizePath):
    """A path of one rule, which says labels[i] from edges[i] to edges[i + 1]. The edges rise from −1 to 1."""

    def __init__(self, sample: Sample, edges: Array, labels: Array) -> None:
        super().__init__(sample, sizes=(0,))
        self._edges = edges
        self._labels = labels

    def predict(self, x: Array) -> Array:
        return np.asarray(self._labels[np.searchsorted(self._edges[1:-1], x[:, 0])][None])

    def staircases(self) -> Staircases:
        return Staircases(self._edges[None], self._labels[None])

    def risk_in(self, world: World) -> float:
        """Give the rule's exact test risk."""
        return world.floor + float(world.above_floor(self).values[0])


def alternating(sample: Sample, cuts: Array, first: int) -> StepRule:
    """Make the rule that starts with one label and switches at each cut."""
    labels = (first + np.arange(cuts.size + 1.0)) % 2
    return StepRule(sample, np.concatenate([[-1.0], cuts, [1.0]]), labels)
