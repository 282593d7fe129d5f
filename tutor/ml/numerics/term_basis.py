"""Least squares on a table: polynomials in several features, of every degree in one pass.

As in polynomial.py, we never solve for the raw terms, which are nearly parallel. Each term adds one function qₖ,
orthonormal to the earlier ones on the training rows: a feature times an earlier q, less its parts along all of them.
If nothing is left, the term is dependent. It can't change the fit on these rows, and is left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.terms import Term, count_terms, terms_up_to

DEPENDENT = 1e-9  # the share of a term's length below which what is left is rounding error


@dataclass(eq=False)
class TermBasis:
    """Built on the first n rows. Any later rows are only evaluated: they shape neither the scaling nor the basis."""

    n: int
    centre: Array  # (features,)
    scale: Array  # (features,): powers of two, so that dividing is exact
    z: Array  # (features, rows): (x − centre) / scale
    q: Array  # (room, rows), of which len(kept) are filled
    kept: dict[Term, int] = field(default_factory=dict)  # each term's place in q
    dependent: list[Term] = field(default_factory=list)

    def size(self, degree: int) -> int:
        """How many of the kept terms have at most this degree."""
        return sum(len(term) <= degree for term in self.kept)

    def grow(self, degree: int) -> Iterator[Term]:
        """Take in the terms up to this degree, yielding each when it is done, so that a caller can pause."""
        n = self.n
        # k distinct values determine k − 1 powers. Counting them is surer than waiting for a length to vanish.
        levels = [np.unique(feature[:n]).size if degree > 1 else np.inf for feature in self.z]
        for term in terms_up_to(len(self.z), degree):
            factors_kept = all(term[:i] + term[i + 1 :] in self.kept for i in range(len(term)))
            possible = len(self.kept) < n and factors_kept and all(term.count(j) < levels[j] for j in term)
            if possible and self._add(term):
                self.kept[term] = len(self.kept)
            else:
                self.dependent.append(term)
            yield term

    def _add(self, term: Term) -> bool:
        n, earlier, new = self.n, self.q[: len(self.kept)], self.q[len(self.kept)]
        with np.errstate(over="ignore", invalid="ignore"):  # a later row may lie far outside the first n
            new[:] = self.z[term[-1]] * earlier[self.kept[term[:-1]]] if term else 1
            whole = length = np.sqrt(new[:n] @ new[:n])
            for _ in range(2):
                new -= (earlier[:, :n] @ new[:n]) @ earlier
                before, length = length, np.sqrt(new[:n] @ new[:n])
                if length > 0.7 * before:  # little cancelled, so rounding left nothing for a second pass
                    break
            if length <= DEPENDENT * whole:
                return False
            new /= length
        return True

    def predictions(self, y: Array, degree: int) -> Array:
        """(degree + 1, rows): the fits to y (n,) of degrees 0 ... degree, on every row."""
        fits = np.empty((degree + 1, self.q.shape[1]))
        mean = y.mean()  # taken out first, so that a large offset costs no digits
        fit, start = np.full(self.q.shape[1], mean), 0
        with np.errstate(over="ignore", invalid="ignore"):
            for own_degree in range(degree + 1):
                q = self.q[start : self.size(own_degree)]
                fit = fits[own_degree] = fit + (q[:, : self.n] @ (y - fit[: self.n])) @ q
                start += len(q)
        return fits


def empty_basis(x: Array, n: int, degree: int) -> TermBasis:
    """Room for the terms up to this degree in x (features, rows), scaled by its first n rows alone."""
    low, high = x[:, :n].min(axis=1), x[:, :n].max(axis=1)
    centre = np.clip(x[:, :n].mean(axis=1), low, high)
    scale = np.ldexp(1.0, np.frexp(np.maximum(high - centre, centre - low))[1])
    z = x - centre[:, None]
    with np.errstate(over="ignore"):
        z /= scale[:, None]
    return TermBasis(n, centre, scale, z, np.empty((min(n, count_terms(len(x), degree)), x.shape[1])))


def term_basis(x: Array, n: int, degree: int) -> TermBasis:
    basis = empty_basis(x, n, degree)
    for _ in basis.grow(degree):
        pass
    return basis


def mean_square(errors: Array, y: Array) -> Array:
    """The risk along the last axis. Errors no larger than the rounding of y count as none; an overflow is inf."""
    with np.errstate(over="ignore", invalid="ignore"):
        risks = np.nan_to_num(np.mean(errors**2, axis=-1), nan=np.inf, posinf=np.inf)
    return np.where(risks <= (1e-15 * np.abs(y).max()) ** 2, 0.0, risks)
