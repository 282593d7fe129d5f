"""The lasso's coefficients at every penalty, by following them down from the penalty at which all are 0.

    θ(t)   minimises   ½ θᵀGθ − bᵀθ + t·Σ|θⱼ|,   where G = XᵀX / n and b = Xᵀy / n.

Call c = b − Gθ the pulls. At the minimum, cⱼ = t·sign(θⱼ) for each term in use, and |cⱼ| ≤ t for the rest. While the
terms in use and their signs stay the same, these equations make θ and c straight lines in t. So the path is made of
straight pieces, and each ends where a coefficient reaches 0 or an unused term's pull reaches ±t.

Of several such changes at one t, the earliest term's is made first. A term that depends on those in use, to about ten
digits, never joins.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import sin, sqrt

import numpy as np

from tutor.core.view import Array

Lines = list[list[float]]  # for each term, a value at t = 0 and a rate

_TIED = 1e-11  # ends that differ by less than this share are one
_ILL_CONDITIONED = 1e7  # equations that magnify their right side by more leave too few digits
_NO_PULL = 1e-10  # of the size of y; it is more than _TIED, so that a copy which lost a tie stays out
_MOST_PIECES_PER_TERM = 100  # paths have a few; only rounding could make one go round in circles


@dataclass(frozen=True, eq=False, slots=True)
class PathPiece:
    """The path from where the piece before ended, down to t = `end`."""

    end: float
    theta: Array  # (terms, 2): each coefficient's line, as its value at t = 0 and its rate
    signs: tuple[int, ...]  # 0 for a term that is not in use


def path_pieces(features: Array, y: Array, lowest: float) -> Iterator[PathPiece]:
    """Yield the pieces from the highest t down to `lowest`, which is above 0. `features` is Xᵀ: (terms, n)."""
    count = len(features)
    equations = _Equations(features, y)
    no_pull = _NO_PULL * sqrt(y @ y / y.size)
    for _ in range(_MOST_PIECES_PER_TERM * (count + 1)):
        theta, pulls = equations.lines()
        end, term, sign = _next_change(theta.tolist(), pulls.tolist(), equations.signs, lowest, no_pull)
        yield PathPiece(end, theta, tuple(equations.signs))
        if end < lowest:
            return
        equations.set_sign(term, sign)


class _Equations:
    """The equations for θ, whose right side is a line in t. An unused term's equation is θⱼ = 0."""

    def __init__(self, features: Array, y: Array) -> None:
        count = len(features)
        self.signs = [0] * count
        self._features = features
        self._y = y
        self._gram = features @ features.T / y.size
        self._whole_pulls = np.column_stack([features @ y / y.size, np.zeros(count)])
        self._identity = np.eye(count)
        self._left = np.eye(count)
        self._right = np.zeros((count, 3))  # the third column is arbitrary, and shows how much solving magnifies

    def set_sign(self, term: int, sign: int) -> None:
        self.signs[term] = sign
        self._left[term] = self._gram[term] if sign else self._identity[term]
        self._right[term] = (self._whole_pulls[term, 0], -sign, sin(term**2 + 1)) if sign else 0

    def lines(self) -> tuple[Array, Array]:
        """Give the lines of θ and of the pulls, each (terms, 2). G gives them quickly, where it is accurate."""
        try:
            solved = np.asarray(np.linalg.solve(self._left, self._right))
        except np.linalg.LinAlgError:
            return self._lines_by_qr()
        if sum(map(abs, solved[:, 2].tolist())) > _ILL_CONDITIONED:
            return self._lines_by_qr()
        theta = solved[:, :2]
        return theta, self._whole_pulls - self._gram @ theta

    def _lines_by_qr(self) -> tuple[Array, Array]:
        """Solve from X itself. G has the square of its condition number, and so loses twice the digits."""
        used = np.flatnonzero(self.signs)
        basis, triangle = np.linalg.qr(self._reduced[:, used])
        along = basis.T @ self._reduced
        unexplained = self._reduced - basis @ along
        tilt = np.linalg.solve(triangle.T, np.take(self.signs, used))
        theta = np.zeros((len(self.signs), 2))
        theta[used] = np.linalg.solve(triangle, np.column_stack([along[:, -1], -tilt]))
        pulls = np.column_stack([unexplained[:, -1] @ unexplained, tilt @ along])[:-1]
        return theta, pulls

    @cached_property
    def _reduced(self) -> Array:
        """X and then y, as columns with the same mean products but at most terms + 1 rows."""
        columns = np.vstack([self._features, self._y]).T / sqrt(self._y.size)
        return np.asarray(np.linalg.qr(columns, mode="r"))


def _next_change(theta: Lines, pulls: Lines, signs: list[int], lowest: float, no_pull: float) -> tuple[float, int, int]:
    """Find the highest t at which a term joins or leaves, the term, and its new sign. t is 0 if none is above `lowest`.

    With a dozen terms, a plain loop is several times quicker than numpy.
    """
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
        if fall > 0 and height > lowest * fall + no_pull and height > change[0] * fall * (1 + _TIED):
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
