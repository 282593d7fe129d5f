"""Marking a part of the population in the picture."""

import numpy as np

from tutor.view import Series

_PAST_ANY_FRAME = np.full(2, 1e3)


def shaded_past(x: float, label: str) -> Series:
    """Everything from x up to 1, at all heights."""
    return Series("band", label, np.array([x, 1.0]), -_PAST_ANY_FRAME, _PAST_ANY_FRAME)
