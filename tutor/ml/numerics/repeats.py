"""Repeated rows. A test row whose copy was trained on is not fresh, so copies must stay on one side of a split."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.streams import Purpose, stream

Indices = NDArray[np.intp]


def label_repeats(columns: Sequence[Array]) -> Indices:
    """(n,): labels 0, 1, 2, ..., shared by equal rows.

    Rows are compared by a 64-bit hash, which sorts many times faster than they do. Among a million rows, the chance
    that any two are wrongly paired is 3e-8.
    """
    hashes = np.zeros(columns[0].size, np.uint64)
    for column in columns:
        hashes ^= np.where(np.isnan(column), np.nan, column + 0.0).view(np.uint64)  # one NaN and one zero
        for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
            hashes ^= hashes >> np.uint64(31)
            hashes *= np.uint64(multiplier)
    return np.unique(hashes, return_inverse=True)[1]


def shuffle_together(labels: Indices, seed: int) -> Indices:
    """The rows in a random order, in which those that share a label are neighbours."""
    return np.argsort(stream(seed, Purpose.ROW_ORDER).permutation(labels.max() + 1)[labels], kind="stable")


def split(order: Indices, labels: Indices, size: int) -> tuple[Indices, Indices]:
    """The first `size` rows of such an order to train on, and to test on, the rest less any copy of those."""
    train, rest = order[:size], order[size:]
    return train, rest[labels[rest] != labels[train[-1]]] if train.size else rest
