"""From a table and the knobs' settings to Views."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.plots import risk_by_degree
from tutor.core.text import counted
from tutor.core.view import Array, View
from tutor.experiments.real_tables.coach import left_out, naming, verdicts
from tutor.experiments.real_tables.fitting import TOP_DEGREE, Choice, Fitted, choice_of, fit_in_slices
from tutor.experiments.real_tables.sample import Rows
from tutor.ml.numerics.term_basis import mean_square
from tutor.ml.numerics.terms import count_terms
from tutor.tables.charts import data_and_fit, predicted_against_actual


@dataclass(frozen=True, eq=False)
class Panel:
    rows: Rows
    max_terms: int
    latest: dict[object, Fitted] = field(default_factory=dict)

    def run(self, settings: Settings) -> Iterator[View]:
        target = settings["y"]
        choice = choice_of(self.rows, target, tuple(name for name in settings["x"] if name != target))
        key = settings["n"], settings["seed"], target, choice.features
        if (fitted := self.latest.get(key)) is None:
            for fitted, done in fit_in_slices(choice, self.rows.sample(*key), self.max_terms):
                if done < 1:
                    yield self._view(settings, choice, fitted, done)
            assert fitted is not None
            self.latest.clear()
            self.latest[key] = fitted
        yield self._view(settings, choice, fitted, 1.0)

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
