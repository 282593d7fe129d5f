"""From a table and the knobs' settings to Views."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from tutor.data.table import counted
from tutor.experiments.parts.memory import remembered
from tutor.experiments.parts.pictures import risk_by_degree
from tutor.experiments.parts.table_coach import left_out, naming, verdicts
from tutor.experiments.parts.table_pictures import (
    axis_of,
    curve_points,
    data_and_fit,
    predicted_against_actual,
    risk_axis,
)
from tutor.experiments.parts.table_sample import Rows, Sample
from tutor.figures import figure
from tutor.knobs import Settings
from tutor.ml.linear import TermBasis, empty_basis, mean_square, term_basis
from tutor.ml.terms import count_terms, term_name
from tutor.view import Array, Axis, View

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


@dataclass(frozen=True, eq=False)
class Panel:
    rows: Rows
    max_terms: int
    latest: dict[object, Fitted] = field(default_factory=dict)

    def run(self, settings: Settings) -> Iterator[View]:
        target = settings["y"]
        choice = _choice(self.rows, target, tuple(name for name in settings["x"] if name != target))
        key = settings["n"], settings["seed"], target, choice.features
        if (fitted := self.latest.get(key)) is None:
            for fitted, done in self._fit(choice, self.rows.sample(*key)):
                if done < 1:
                    yield self._view(settings, choice, fitted, done)
            assert fitted is not None
            self.latest.clear()
            self.latest[key] = fitted
        yield self._view(settings, choice, fitted, 1.0)

    def _fit(self, choice: Choice, sample: Sample) -> Iterator[tuple[Fitted, float]]:
        """The degrees fitted so far, after each slice of work, and the share of the terms done."""
        count, n = len(choice.features), sample.n
        x = np.hstack([sample.x, [curve_points(choice.x_axis)]]) if choice.x_axis else sample.x
        fitted = Fitted(sample, (), (), np.empty((0, x.shape[1])), np.empty((0, x.shape[1])))
        if n:
            top = max(d for d in range(TOP_DEGREE + 1) if count_terms(count, d) <= self.max_terms)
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

    def _view(self, settings: Settings, choice: Choice, fitted: Fitted, done: float) -> View:
        sample, degree, noise = fitted.sample, settings["degree"], settings["noise"] * choice.spread
        n, rows, ready = sample.n, sample.y.size, len(fitted.kept)
        y = sample.y + noise * sample.errors
        train, test = np.full((2, TOP_DEGREE + 1), np.nan)
        with np.errstate(over="ignore", invalid="ignore"):
            fits = fitted.signal + noise * fitted.errors
        if ready:
            train[:ready], test[:ready] = mean_square(fits[:, :n] - y[:n], y), mean_square(fits[:, n:rows] - y[n:], y)
        fit = fits[degree] if degree < ready else np.full(fits.shape[1], np.nan)
        if choice.x_axis:
            picture = data_and_fit(choice.x_axis, choice.y_axis, sample.x[0], y, n, fit[rows:])
        else:
            picture = predicted_against_actual(choice.y_axis, y, fit, n)
        terms = count_terms(len(choice.features), degree)
        metrics = {
            "train": float(train[degree]),
            "test": float(test[degree]),
            "gap": float(test[degree] - train[degree]),
            "terms": terms,
            "dependent": terms - fitted.kept[degree] if degree < ready else 0,
            "rows": n,
            "held_out": rows - n,
            "dropped": choice.dropped,
            "best_degree": int(np.nanargmin(test)) if ready else 0,
            "best_test": float(np.nanmin(test)) if ready else np.nan,
        }
        risks = risk_by_degree(train, test, degree, axis=choice.risk_axis)
        coach = self._coach(settings, choice, fitted, test) if done == 1 else f"Fitting every degree: {done:.0%} done."
        x = sample.x[0, :n] if choice.x_axis else np.empty(0)
        return View(metrics, picture, risks, coach, x, y[:n], test_note="held out", done=done)

    def _coach(self, settings: Settings, choice: Choice, fitted: Fitted, test: Array) -> str:
        degree, n = settings["degree"], fitted.sample.n
        terms = count_terms(len(choice.features), degree)
        if not n:
            return "Nothing to fit: too few different rows have a number in every chosen column."
        if not choice.features:
            return "The target can't be its own feature, so the fit is a constant: choose an x."
        if terms > self.max_terms:
            count = f"{terms:,}" if terms < 1e9 else figure(float(terms))
            return f"Too many terms: {count}, and the limit is {self.max_terms}. Lower the degree."
        if terms > n:
            return (
                f"Too many terms: {terms} for {counted(n, 'row')}, so {terms - fitted.kept[degree]} must be left out."
            )
        if fitted.kept[degree] == n:
            return f"Interpolating: with as many terms as rows, {n}, the fit hits every row."
        long, short = verdicts(test, degree)
        if dependent := [name for own_degree, name in fitted.dependent if own_degree <= degree]:
            return naming(f"{short} Dependent, so left out: ", dependent)
        if n < settings["n"] and not choice.dropped:
            return f"{short} Only {n:,} rows can be trained on: repeats stay on one side."
        skipped = tuple(self.rows.table.skipped)
        return left_out(short, choice.dropped, choice.gaps, skipped) if choice.dropped or skipped else long


def _fitted(sample: Sample, basis: TermBasis, degree: int, features: tuple[str, ...]) -> Fitted:
    dependent = tuple((len(term), term_name(term, features)) for term in basis.dependent)
    signal, errors = (basis.predictions(values[: sample.n], degree) for values in (sample.y, sample.errors))
    return Fitted(sample, tuple(map(basis.size, range(degree + 1))), dependent, signal, errors)


@remembered(4)
def _choice(rows: Rows, target: str, features: tuple[str, ...]) -> Choice:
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
