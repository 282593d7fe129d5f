"""The coefficients of a table's raw terms, such as age²·height.

They can be far more sensitive than the fit that they describe. So we solve in centred features and multiply out in
exact fractions. On a small table we then fit the exact residuals, which corrects what rounding cost the first time.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import comb, lcm
from typing import Any

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.term_basis import TermBasis
from tutor.ml.numerics.terms import Term

EXACT_CELLS = 200_000  # rows × terms, up to which the solution is refined
REFINEMENTS = 2


def raw_coefficients(x: Array, y: Array, basis: TermBasis, degree: int) -> dict[Term, Fraction]:
    """Find the coefficient of each kept term up to this degree. The basis is on all of x (features, n)."""
    terms = [term for term in basis.kept if len(term) <= degree]
    q = basis.q[: len(terms)]
    triangle = np.triu(np.transpose([q @ column for column in columns_of(terms, basis.z, np.ones(y.size))]))

    def solve(target: Array) -> dict[Term, Fraction]:
        mean = target.mean()
        centred = dict(zip(terms, map(Fraction, np.linalg.solve(triangle, q @ (target - mean))), strict=True))
        centred[()] += Fraction(mean)
        return _multiplied_out(centred, basis)

    coefficients = solve(y)
    if y.size * len(terms) <= EXACT_CELLS:
        residuals = _exact_residuals(x, y, terms)
        for _ in range(REFINEMENTS):
            correction = solve(residuals(coefficients))
            coefficients = {term: coefficients[term] + correction[term] for term in terms}
    return coefficients


def columns_of(terms: list[Term], x: Any, one: Any) -> Iterator[Any]:
    """Yield each term's values, one at a time, since all of them may not fit in memory."""
    for term in terms:
        column = one
        for feature in set(term):
            column = column * x[feature] ** term.count(feature)
        yield column


def _multiplied_out(centred: dict[Term, Fraction], basis: TermBasis) -> dict[Term, Fraction]:
    """Put (x − centre) / scale in place of z, one feature at a time, by the binomial theorem."""
    raw = dict(centred)
    for feature, (centre, scale) in enumerate(zip(map(Fraction, basis.centre), basis.scale, strict=True)):
        having = {term: value for term, value in raw.items() if feature in term}
        raw.update(dict.fromkeys(having, Fraction(0)))
        for term, value in having.items():
            power = term.count(feature)
            start = term.index(feature)
            for lost in range(power + 1):
                share = comb(power, lost) * (-centre) ** lost / Fraction(scale) ** power
                raw[term[:start] + term[start + lost :]] += value * share
    return raw


def _exact_residuals(x: Array, y: Array, terms: list[Term]) -> Callable[[dict[Term, Fraction]], Array]:
    """Make a function that gives the exact residuals of some coefficients.

    Columns become whole numbers over one denominator, which is many times quicker than a Fraction a cell.
    """
    tops, bottoms = zip(*map(_over_one_denominator, [*x, y]), strict=True)
    columns = [*columns_of(terms, tops, np.ones(y.size, object)), tops[-1]]
    denominators = [*columns_of(terms, bottoms, 1), bottoms[-1]]

    def residuals(coefficients: dict[Term, Fraction]) -> Array:
        signed = [*(-coefficients[term] for term in terms), Fraction(1)]
        weights = [value / denominator for value, denominator in zip(signed, denominators, strict=True)]
        common = lcm(*(weight.denominator for weight in weights))
        total = sum(int(weight * common) * column for weight, column in zip(weights, columns, strict=True))
        return np.asarray(total / common, float)

    return residuals


def _over_one_denominator(values: Array) -> tuple[Any, int]:
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    common = max(bottom for _, bottom in ratios)  # all are powers of two
    return np.array([top * (common // bottom) for top, bottom in ratios], object), common
