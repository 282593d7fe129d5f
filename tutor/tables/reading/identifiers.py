"""Columns that tell rows apart and measure nothing. In a sorted table they would give the target away."""

import re

import numpy as np

from tutor.core.view import Array

FEWEST_REORDERED = 8  # fewer rows may hold 1 to n, in some order, by chance

_ID = re.compile(r"(?i:(.*[ _.])?id|unnamed: \d+|row[ _.]?names|#)|.*[a-z]I[Dd]")
_COUNTER = re.compile(r"index|idx|row|no\.?|nr\.?|obs", re.IGNORECASE)


def is_named_as_id(name: str) -> bool:
    return bool(_ID.fullmatch(name))


def is_id(name: str, values: Array) -> bool:
    """Whether a column of whole numbers is named as an id, or is named as an index and rises from row to row."""
    if is_named_as_id(name):
        return _are_whole(values)
    return bool(_COUNTER.fullmatch(name)) and _are_whole(values) and bool(np.all(np.diff(values) > 0))


def counts_rows(values: Array, *, leads: bool) -> bool:
    """Whether a column numbers the rows from 0 or 1. A few rows may have been deleted since.

    The column that `leads` a table may also have been sorted out of order. Further along, that would be a rank.
    """
    low = np.fmin.reduce(values, initial=np.inf)
    high = np.fmax.reduce(values, initial=-np.inf)
    span = high - min(low, 1) + 1
    if low < 0 or not 0.8 * values.size <= span <= 1.1 * values.size:
        return False
    known = values[~np.isnan(values)]
    if known.size < max(3, 0.8 * values.size) or not _are_whole(known):
        return False
    steps = np.diff(known)
    if known.size < FEWEST_REORDERED:
        return bool(np.all(steps == 1))
    if leads:
        return bool(np.bincount(known.astype(np.intp)).max() == 1)
    return bool(np.all(steps > 0) or np.all(steps < 0))


def _are_whole(values: Array) -> bool:
    return not np.any(values % 1 > 0)
