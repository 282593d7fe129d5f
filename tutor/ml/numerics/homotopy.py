"""The lasso's coefficients at every penalty, by following them down from the penalty at which all are 0.

    θ(t)   minimises   ½ θᵀGθ − bᵀθ + t·Σ|θⱼ|.

Call c = b − Gθ the pulls. At the minimum, cⱼ = t·sign(θⱼ) for each term in use, and |cⱼ| ≤ t for the rest. While the
terms in use and their signs stay the same, these equations make θ and c straight lines in t. So the path is made of
straight pieces, and each ends where a coefficient reaches 0 or an unused term's pull reaches ±t.

Of several such changes at one t, the earliest term's is made first. A term that depends on those in use never joins.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array

Lines = list[list[float]]  # for each term, a value at t = 0 and a rate

_TIED = 1e-9  # ends that differ by less than this share are one
_ROUNDING = 1e-14  # of the coefficients that a pull is worked out from
_MOST_PIECES_PER_TERM = 100  # paths have a few; only rounding could make one go round in circles


@dataclass(frozen=True, eq=False, slots=True)
class PathPiece:
    """The path from where the piece before ended, down to t = `end`."""

    end: float
    theta: Array  # (terms, 2): each coefficient's line, as its value at t = 0 and its rate
    signs: tuple[int, ...]  # 0 for a term that is not in use


def path_pieces(gram: Array, pulls: Array, lowest: float) -> Iterator[PathPiece]:
    """Yield the pieces from the highest t down to `lowest`, which is above 0. `gram` is G, and `pulls` is b."""
    count = pulls.size
    # The equations for θ, whose right side is a line in t. An unused term's equation is θⱼ = 0.
    identity = np.eye(count)
    left = identity.copy()
    right = np.zeros((count, 2))
    whole_pulls = np.column_stack([pulls, np.zeros(count)])
    signs = [0] * count
    theta = np.zeros((count, 2))
    for _ in range(_MOST_PIECES_PER_TERM * (count + 1)):
        end, term, sign = _next_change(theta.tolist(), (whole_pulls - gram @ theta).tolist(), signs, lowest)
        yield PathPiece(end, theta, tuple(signs))
        if end < lowest:
            return
        signs[term] = sign
        left[term] = gram[term] if sign else identity[term]
        right[term] = (pulls[term], -sign) if sign else 0
        theta = np.asarray(np.linalg.solve(left, right))


def _next_change(theta: Lines, pulls: Lines, signs: list[int], lowest: float) -> tuple[float, int, int]:
    """Find the highest t at which a term joins or leaves, the term, and its new sign. t is 0 if none is above `lowest`.

    With a dozen terms, a plain loop is several times quicker than numpy.
    """
    rounding = _ROUNDING * sum([abs(start) for start, _ in theta])
    change = (0.0, 0, 0)
    for term, sign in enumerate(signs):
        # Each term has a line, height − t·fall, that must not go above 0.
        if sign:
            start, rate = theta[term]
            new_sign = 0
            height = -sign * start
            fall = sign * rate
        else:
            start, rate = pulls[term]
            new_sign = 1 if start > 0 else -1
            height = abs(start)
            fall = 1 - new_sign * rate
        if fall > 0 and height > lowest * fall + rounding and height > change[0] * fall * (1 + _TIED):
            change = (height / fall, term, new_sign)
    return change


def coefficients_on(pieces: list[PathPiece], levels: Array) -> Array:
    """Read θ off a path at each t of `levels`: (levels, terms). It is NaN below the end of the last piece."""
    ends = np.minimum.accumulate([piece.end for piece in pieces])
    places = np.searchsorted(-ends, -levels * (1 + _TIED))
    rows = np.minimum(places, len(pieces) - 1)
    lines = np.array([piece.theta for piece in pieces])[rows]
    signs = np.array([piece.signs for piece in pieces])[rows]
    theta = lines[..., 0] + levels[:, None] * lines[..., 1]
    theta[signs * theta <= _TIED * levels[:, None]] = 0  # exactly, where the solver leaves rounding error
    theta[places == len(pieces)] = np.nan
    return np.asarray(theta)
