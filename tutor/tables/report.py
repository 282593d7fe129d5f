"""A least-squares fit to all of a table's rows: what the `fit` command prints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE
from tutor.core.text import counted
from tutor.core.view import Array, Axis, Chart
from tutor.ml.numerics.coefficients import columns_of, raw_coefficients
from tutor.ml.numerics.leave_out import REFIT_WORK, leave_out_errors, refit_work
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.term_basis import TermBasis, mean_square, term_basis
from tutor.ml.numerics.terms import count_terms, term_name, terms_up_to
from tutor.tables import Table
from tutor.tables.charts import axis_of, curve_points, data_and_fit, predicted_against_actual

MAX_TERMS = 500
MAX_BASIS = 100_000_000  # rows × terms: 800 MB
MAX_WORK = 5e9  # rows × terms²
SPARE_WORK = 3e7  # what the chart may spend on degrees that were not asked for
DRAWN = 20_000  # rows in a picture


@dataclass(frozen=True, eq=False)
class WholeFit:
    target: str
    features: tuple[str, ...]
    degree: int
    x: Array  # (features, rows)
    y: Array
    labels: Indices  # shared by repeated rows
    basis: TermBasis
    terms: tuple[str, ...]
    coefficients: tuple[float, ...]  # 0 for a dependent term
    dependent: tuple[str, ...]
    train: float
    test: float  # NaN if too many rows would need a refit

    def contributions(self) -> Array:
        """For each term, the most that it adds to a prediction on any row, or a little more."""
        terms = list(terms_up_to(len(self.features), self.degree))
        with np.errstate(over="ignore", invalid="ignore"):
            largest = np.array(list(columns_of(terms, np.abs(self.x).max(axis=1), 1.0)))
            return np.asarray(np.nan_to_num(np.abs(self.coefficients) * largest))


def fit_table(table: Table, y: str | None, x: Sequence[str] | None, degree: int) -> WholeFit:
    degree = int(DEGREE.accept(degree))
    target, features = table.choose(y, x)
    used = table.complete((target, *features))
    _check_size(table, (target, *features), int(used.sum()), degree)
    inputs, outputs = np.array([table.columns[name][used] for name in features]), table.columns[target][used]
    labels = table.repeats[used]
    basis = term_basis(inputs, outputs.size, degree)
    terms = list(terms_up_to(len(features), degree))
    try:
        with np.errstate(all="ignore"):
            exact = raw_coefficients(inputs, outputs, basis, degree)
        coefficients = tuple(float(exact.get(term, 0)) for term in terms)
        representable = all(float(value) or not value for value in exact.values())
    except (OverflowError, ValueError):
        representable = False
    if not representable:
        cause = f"at degree {degree} a coefficient is too large or too small for a computer's numbers"
        raise TutorError(cause, "lower the degree, or give the columns in other units", table.place)
    names = tuple(term_name(term, features) for term in terms)
    dependent = tuple(term_name(term, features) for term in basis.dependent)
    risks = _risks(inputs, outputs, labels, basis, degree, REFIT_WORK)
    return WholeFit(target, features, degree, inputs, outputs, labels, basis, names, coefficients, dependent, *risks)


def _check_size(table: Table, names: tuple[str, ...], rows: int, degree: int) -> None:
    terms = count_terms(len(names) - 1, degree)
    limit = int(min(MAX_TERMS, MAX_BASIS / max(rows, 1), (MAX_WORK / max(rows, 1)) ** 0.5))
    cause = f"degree {degree} in {counted(len(names) - 1, 'feature')} makes {counted(terms, 'term')}"
    remedy = "lower --degree, or choose fewer features with --x"
    if terms > limit:
        raise TutorError(f"{cause}, and the limit for {rows:,} rows is {limit}", remedy, table.place)
    if terms > rows:
        dropped, gaps = table.missing(names)
        why = f" ({dropped:,} dropped, most for want of {max(gaps, key=gaps.__getitem__)})" if dropped else ""
        cause += f", too many for {counted(rows, 'row')} to determine{why}"
        raise TutorError(cause, remedy, table.place)


def _risks(x: Array, y: Array, labels: Indices, basis: TermBasis, degree: int, work: float) -> tuple[float, float]:
    train = float(mean_square(basis.predictions(y, degree)[degree] - y, y))
    errors = leave_out_errors(x, y, labels, basis, degree, work)
    return train, np.nan if errors is None else float(mean_square(errors, y))


def charts_of(fit: WholeFit) -> tuple[Chart, Chart]:
    """The picture, and the risks up to this degree and a few beyond where they come cheaply."""
    x, y, degree, rows = fit.x, fit.y, fit.degree, fit.y.size
    further = ((more, count_terms(len(x), more)) for more in range(degree + 1, max(degree + 3, 6)))
    top = max((d for d, terms in further if terms < rows and refit_work(rows, terms) < SPARE_WORK), default=degree)
    basis = term_basis(x, rows, top) if top > degree else fit.basis
    risks = [
        (fit.train, fit.test) if d == degree else _risks(x, y, fit.labels, basis, d, SPARE_WORK) for d in range(top + 1)
    ]
    train, test = np.array(risks + [(np.nan, np.nan)] * (top == 0)).T
    low, high = float(train[train > 0].min(initial=train[0])) or 1.0, float(train[0]) or 1.0
    by_degree = risk_by_degree(train, test, degree, axis=Axis("risk", low / 2, high * 3, log=True))
    if top < 5:
        by_degree = replace(by_degree, x=replace(by_degree.x, ticks=tuple(range(train.size))))
    some, y_axis = slice(None, None, rows // DRAWN + 1), axis_of(fit.target, y, 0.05)
    if len(x) > 1:
        predicted = fit.basis.predictions(y, degree)[degree]
        return predicted_against_actual(y_axis, y[some], predicted[some], rows), by_degree
    x_axis = axis_of(fit.features[0], x[0], 0.02)
    curve = term_basis(np.hstack([x, [curve_points(x_axis)]]), rows, degree).predictions(y, degree)[degree, rows:]
    return data_and_fit(x_axis, y_axis, x[0, some], y[some], rows, curve), by_degree
