"""A least-squares fit to all of a table's rows: what the `fit` command prints."""

import math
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
class UsedRows:
    """The rows that have a number in every chosen column."""

    x: Array  # (features, rows)
    y: Array
    labels: Indices  # shared by repeated rows

    def risks(self, basis: TermBasis, degree: int, work: float) -> tuple[float, float]:
        """Find the training risk and the leave-one-out risk. The second is NaN if it would take more than `work`."""
        train = float(mean_square(basis.predictions(self.y, degree)[degree] - self.y, self.y))
        errors = leave_out_errors(self.x, self.y, self.labels, basis, degree, work)
        return train, math.nan if errors is None else float(mean_square(errors, self.y))


@dataclass(frozen=True, eq=False)
class TableFit:
    target: str
    features: tuple[str, ...]
    degree: int
    rows: UsedRows
    basis: TermBasis
    terms: tuple[str, ...]
    coefficients: tuple[float, ...]  # 0 for a dependent term
    dependent: tuple[str, ...]
    train: float
    test: float  # NaN if too many rows would need a refit

    def contributions(self) -> Array:
        """Bound what each term adds to a prediction on any row."""
        terms = list(terms_up_to(len(self.features), self.degree))
        with np.errstate(over="ignore", invalid="ignore"):
            largest = np.array(list(columns_of(terms, np.abs(self.rows.x).max(axis=1), 1.0)))
            return np.asarray(np.nan_to_num(np.abs(self.coefficients) * largest))


def fit_table(table: Table, y: str | None, x: Sequence[str] | None, degree: int) -> TableFit:
    """Fit a polynomial in the columns `x` to the column `y`. Either may be None, for the table's default."""
    degree = int(DEGREE.accept(degree))
    target, features = table.choose(y, x)
    chosen = (target, *features)
    used = table.complete(chosen)
    _check_size(table, chosen, int(used.sum()), degree)
    rows = UsedRows(
        x=np.array([table.columns[name][used] for name in features]),
        y=table.columns[target][used],
        labels=table.repeats(chosen)[used],
    )
    basis = term_basis(rows.x, rows.y.size, degree)
    coefficients = _coefficients(rows, basis, degree, table.place)
    train, test = rows.risks(basis, degree, REFIT_WORK)
    return TableFit(
        target=target,
        features=features,
        degree=degree,
        rows=rows,
        basis=basis,
        terms=tuple(term_name(term, features) for term in terms_up_to(len(features), degree)),
        coefficients=coefficients,
        dependent=tuple(term_name(term, features) for term in basis.dependent),
        train=train,
        test=test,
    )


def _check_size(table: Table, chosen: tuple[str, ...], rows: int, degree: int) -> None:
    features = len(chosen) - 1
    terms = count_terms(features, degree)
    limit = int(min(MAX_TERMS, MAX_BASIS / max(rows, 1), math.sqrt(MAX_WORK / max(rows, 1))))
    cause = f"degree {degree} in {counted(features, 'feature')} makes {counted(terms, 'term')}"
    remedy = "lower --degree, or choose fewer features with --x"
    if terms > limit:
        raise TutorError(f"{cause}, and the limit for {rows:,} rows is {limit}", remedy, table.place)
    if terms > rows:
        cause += f", too many for {counted(rows, 'row')} to determine"
        dropped, gaps = table.missing(chosen)
        if dropped:
            cause += f" ({dropped:,} dropped, most for want of {max(gaps, key=gaps.__getitem__)})"
        raise TutorError(cause, remedy, table.place)


def _coefficients(rows: UsedRows, basis: TermBasis, degree: int, place: str) -> tuple[float, ...]:
    cause = f"at degree {degree} a coefficient is too large or too small for a computer's numbers"
    out_of_range = TutorError(cause, "lower the degree, or give the columns in other units", place)
    try:
        with np.errstate(all="ignore"):
            exact = raw_coefficients(rows.x, rows.y, basis, degree)
        rounded = {term: float(value) for term, value in exact.items()}
    except (OverflowError, ValueError):
        raise out_of_range from None
    if any(value and not rounded[term] for term, value in exact.items()):
        raise out_of_range
    return tuple(rounded.get(term, 0.0) for term in terms_up_to(len(rows.x), degree))


def charts_of(fit: TableFit) -> tuple[Chart, Chart]:
    """Chart the fit, and the risks by degree."""
    return _picture(fit), _risk_chart(fit)


def _picture(fit: TableFit) -> Chart:
    x = fit.rows.x
    y = fit.rows.y
    drawn = slice(None, None, y.size // DRAWN + 1)
    y_axis = axis_of(fit.target, y, 0.05)
    if len(x) > 1:
        predicted = fit.basis.predictions(y, fit.degree)[fit.degree]
        return predicted_against_actual(y_axis, y[drawn], predicted[drawn], y.size)
    x_axis = axis_of(fit.features[0], x[0], 0.02)
    with_curve = term_basis(np.hstack([x, [curve_points(x_axis)]]), y.size, fit.degree)
    curve = with_curve.predictions(y, fit.degree)[fit.degree, y.size :]
    return data_and_fit(x_axis, y_axis, x[0, drawn], y[drawn], n=y.size, curve=curve)


def _risk_chart(fit: TableFit) -> Chart:
    top = _top_degree(fit)
    basis = term_basis(fit.rows.x, fit.rows.y.size, top) if top > fit.degree else fit.basis
    train, test = np.full((2, max(top, 1) + 1), np.nan)  # the axis needs two degrees
    train[fit.degree] = fit.train
    test[fit.degree] = fit.test
    for degree in range(top + 1):
        if degree != fit.degree:
            train[degree], test[degree] = fit.rows.risks(basis, degree, SPARE_WORK)
    low = float(train[train > 0].min(initial=train[0])) or 1.0
    high = float(train[0]) or 1.0
    chart = risk_by_degree(train, test, fit.degree, axis=Axis("risk", low / 2, high * 3, log=True))
    if top < 5:
        return replace(chart, x=replace(chart.x, ticks=tuple(range(train.size))))
    return chart


def _top_degree(fit: TableFit) -> int:
    """Choose the last degree to chart: a few beyond the fit's own, where they come cheaply."""
    rows = fit.rows.y.size
    top = fit.degree
    for degree in range(fit.degree + 1, max(fit.degree + 3, 6)):
        terms = count_terms(len(fit.features), degree)
        if terms < rows and refit_work(rows, terms) < SPARE_WORK:
            top = degree
    return top
