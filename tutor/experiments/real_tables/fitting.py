"""The panel's fits to a table at every degree, worked out a slice at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tutor.core.cache import cached
from tutor.core.view import Array, Axis
from tutor.experiments.real_tables.sample import Rows, Sample
from tutor.ml.numerics.term_basis import TermBasis, empty_basis, mean_square, term_basis
from tutor.ml.numerics.terms import count_terms, term_name
from tutor.tables.charts import axis_of, curve_points, risk_axis

TOP_DEGREE = 8
SLICE = 1e7  # the work between two rough Views, in cells of the basis passed over: under 10 ms
TERM_OVERHEAD = 30_000  # what a term costs however few the rows, in the same units


@dataclass(frozen=True, eq=False)
class Choice:
    """What follows from the target and features alone."""

    target: str
    features: tuple[str, ...]
    spread: float  # the target's standard deviation: the unit of noise
    x_axis: Axis | None  # if there is just one feature
    y_axis: Axis
    risk_axis: Axis
    dropped: int
    gaps: tuple[str, ...]  # the chosen columns with missing cells


@dataclass(frozen=True, eq=False)
class Fitted:
    """Signal and added errors are fitted apart, so that turning the noise or the degree solves nothing again."""

    sample: Sample
    kept: tuple[int, ...]  # by degree, how many terms were fitted
    dependent: tuple[tuple[int, str], ...]  # the degree and name of each that was not
    signal: Array  # (degrees, rows and then points of the curve)
    errors: Array


@cached(4)
def choice_of(rows: Rows, target: str, features: tuple[str, ...]) -> Choice:
    names, y = (target, *features), rows.column(target)
    known = y[~np.isnan(y)]
    variance = float(known.var()) if known.size else 0.0
    some = rows.complete(names)
    some = some[:: some.size // 300 + 1]
    linear_risk = variance
    if some.size > 3 * len(names):  # only to place the axis
        x = np.array([rows.column(name)[some] for name in features]).reshape(len(features), some.size)
        line = term_basis(x, some.size, 1).predictions(y[some], 1)[1]
        linear_risk = float(mean_square(line - y[some], y[some]))
    x_axis = axis_of(features[0], rows.column(features[0]), 0.02) if len(features) == 1 else None
    dropped, gaps = rows.table.missing(names)
    axes = x_axis, axis_of(target, y, 0.1), risk_axis(variance, linear_risk)
    return Choice(target, features, variance**0.5, *axes, dropped, tuple(gaps))


def fit_in_slices(choice: Choice, sample: Sample, max_terms: int) -> Iterator[tuple[Fitted, float]]:
    """The degrees fitted so far, after each slice of work, and the share of the terms done."""
    count, n = len(choice.features), sample.n
    x = np.hstack([sample.x, [curve_points(choice.x_axis)]]) if choice.x_axis else sample.x
    fitted = Fitted(sample, (), (), np.empty((0, x.shape[1])), np.empty((0, x.shape[1])))
    if n:
        top = max(d for d in range(TOP_DEGREE + 1) if count_terms(count, d) <= max_terms)
        basis, work, total = empty_basis(x, n, top), 0.0, count_terms(count, top)
        for taken, term in enumerate(basis.grow(top)):
            work += (len(basis.kept) * x.shape[1] + TERM_OVERHEAD) * (term in basis.kept)
            if work > SLICE:
                if len(term) > len(fitted.kept):
                    fitted = _fitted(sample, basis, len(term) - 1, choice.features)
                work = 0
                yield fitted, taken / total
        fitted = _fitted(sample, basis, top, choice.features)
    yield fitted, 1.0


def _fitted(sample: Sample, basis: TermBasis, degree: int, features: tuple[str, ...]) -> Fitted:
    dependent = tuple((len(term), term_name(term, features)) for term in basis.dependent)
    signal, errors = (basis.predictions(values[: sample.n], degree) for values in (sample.y, sample.errors))
    return Fitted(sample, tuple(map(basis.size, range(degree + 1))), dependent, signal, errors)
