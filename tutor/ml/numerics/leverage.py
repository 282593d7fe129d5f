"""Leave-one-out without refitting, for any fit that is a penalised or plain least-squares projection.

If a point has residual e, and its leverage h is the share of a move of its y that the fit follows, then the fit
without it errs there by e / (1 − h).
"""

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array

FRAGILE = 1e-8  # a smaller 1 − h has too few digits left


def errors_left_out(residuals: Array, leverages: Array) -> tuple[Array, NDArray[np.bool_]]:
    """Give the errors, and say which are too fragile to trust, so that those points can really be refitted."""
    room = 1 - leverages
    return residuals / np.maximum(room, FRAGILE), room < FRAGILE
