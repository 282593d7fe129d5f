"""Repeated rows. A test row whose copy was trained on is not fresh, so copies must stay on one side of a split."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.streams import Purpose, stream

Indices = NDArray[np.intp]


def label_repeats(columns: Sequence[Array]) -> Indices:
    """Label the rows 0, 1, 2, ..., so that equal rows share a label.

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
    """Put the rows in a random order, in which those that share a label are neighbours."""
    places = stream(seed, Purpose.ROW_ORDER).permutation(labels.max() + 1)
    return np.argsort(places[labels], kind="stable")


def split(order: Indices, labels: Indices, size: int) -> tuple[Indices, Indices]:
    """Cut such an order into `size` rows to train on and the rest to test on, less any copy of a training row."""
    train = order[:size]
    test = order[size:]
    if train.size:
        test = test[labels[test] != labels[train[-1]]]
    return train, test
