"""Applying the learner's edits to a sample.

Models on the line need distinct inputs. So a point that is put on the x of another, or very nearly, stands a
hair aside, and every risk is that of the sample as it then is.
"""

import math
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tutor.core.edits import Edits
from tutor.core.errors import TutorError
from tutor.core.view import Array
from tutor.ml.sample import Sample

OWN_X = 0.00051  # an x this near a point's own, as when that is copied to three decimals, is its own


def edited(sample: Sample, edits: Edits) -> Sample:
    """Give the sample after the edits: the drawn points that are left, in order, and then the added ones."""
    if not edits or not (edits := edits.within(sample.n)):
        return sample
    inputs = sample.x.shape[1]
    drawn = np.column_stack([sample.x, sample.y])
    rows = np.vstack([drawn, np.reshape(edits.added, (-1, inputs + 1))])
    is_placed = np.arange(len(rows)) >= sample.n  # it has an x of the learner's choosing
    for number, place in edits.moved:
        rows[number - 1, :2] = place
        if sample.is_on_line and abs(place[0] - drawn[number - 1, 0]) < OWN_X:
            rows[number - 1, 0] = drawn[number - 1, 0]
        else:
            is_placed[number - 1] = True
    for number in edits.flipped:
        rows[number - 1, -1] = 1 - rows[number - 1, -1]

    removed = [number - 1 for number in edits.removed]
    rows = np.delete(rows, removed, axis=0)
    if not len(rows):
        raise TutorError("every point has been removed", "raise n, or start over")
    if sample.is_on_line:
        rows[:, 0] = _spaced(rows[:, 0], np.delete(is_placed, removed))
    return sample.with_points(rows[:, :-1].copy(), rows[:, -1].copy())


def point_numbers(n: int, edits: Edits) -> NDArray[np.intp]:
    """Give the number of each point of an edited sample, of which n were drawn."""
    drawn = np.delete(np.arange(1, n + 1), [number - 1 for number in edits.removed if number <= n])
    return np.concatenate([drawn, -np.arange(1, len(edits.added) + 1)])


def _spaced(x: Array, is_placed: NDArray[np.bool_]) -> Array:
    """Shift each placed x by the fewest hairs that leave it clear of all the rest."""
    decimals = max(3, math.ceil(math.log10(x.size)) + 1)  # so that most places are free
    hair = 10.0**-decimals
    spaced = np.where(is_placed, np.inf, x)
    for row in np.flatnonzero(is_placed):
        tries = (round(x[row] + side * hairs * hair, 12) for hairs in count() for side in (1, -1))
        spaced[row] = next(at for at in tries if abs(at) <= 1 and np.abs(spaced - at).min() > hair / 10)
    return spaced


def editing_lines(n: int, edits: Edits, sample: Sample) -> str:
    """Write numpy lines that turn the drawn `x` and `y` into those of the edited sample."""
    edits = edits.within(n)
    if not edits:
        return ""
    x = sample.x[:, 0] if sample.is_on_line else sample.x
    lines = []
    if edits.removed:
        lines.append(f"gone = {[number - 1 for number in edits.removed]}  # your edits count points from 1")
        lines.append("x, y = np.delete(x, gone, axis=0), np.delete(y, gone)")
    for row, number in enumerate(point_numbers(n, edits).tolist()):
        if number < 0:
            lines.append(f"x, y = np.r_[x, [{x[row].tolist()}]], np.r_[y, {sample.y[row]}]")
        elif number in dict(edits.moved) or number in edits.flipped:
            lines.append(f"x[{row}], y[{row}] = {x[row].tolist()}, {sample.y[row]}")
    return "\n".join([*lines, "n = len(y)\n"])
