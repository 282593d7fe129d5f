"""Choosing a size with the test risk sealed: by a hold-out set, k folds or leave-one-out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isnan, nan

import numpy as np

from tutor.core.cache import cached
from tutor.core.coach import CLOSE, WIDTH, spell_size
from tutor.core.experiment import TEST_SET, Experiment, Metric
from tutor.core.gradual import paced
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.numbers import figure
from tutor.core.view import Chart, Coaching, Series, View
from tutor.experiments.editable import editable
from tutor.experiments.general.pairing import Pairing, Situation, general_experiment
from tutor.experiments.general.panel_parts import declared_metrics, fit_metrics, picture_of, risk_chart, sample_view
from tutor.experiments.general.worlds import SIMULATED, WorldChoice
from tutor.ml.evaluation.risk import SizeRisks, lowest, sample_of, size_risks
from tutor.ml.evaluation.validation import SPLITS, HeldOutCosts, cross_validate, folds_of
from tutor.ml.loss import SQUARED
from tutor.ml.model import Model
from tutor.ml.path import NoFits, SizePath, unfinished
from tutor.ml.sample import Flags, Sample

TOP_DEGREE, MOST_POINTS = 12, 200
SPLIT = Switch("split", "how points are set aside; hold-out takes a third", "5-fold", SPLITS)
FOLD = Dial("fold", "which fold is drawn; past the last, the count starts again", 1, range(1, MOST_POINTS + 1))


def describe(pairing: Pairing) -> Experiment:
    pairing = replace(pairing, top_degree=TOP_DEGREE)
    size = pairing.size_knob.name
    cost = "mean squared error" if pairing.example.loss is SQUARED else "share of mistakes"
    wanted = ("train", "test", "excess", f"best_{size}", "best_test")
    of_the_fit = {name: metric for name, metric in declared_metrics(pairing).items() if name in wanted}
    own = {
        "validation": Metric(f"the {cost} on points set aside; none if too few are left to fit", ("this_fold",)),
        "this_fold": Metric("the same, on the fold that is drawn", reveals=("validation",)),
        "chosen": Metric(f"the {size} with the lowest validation risk", reveals=("validation",)),
        "chosen_test": Metric("the test risk of that choice, fitted to all n points; none while sealed", ("test",)),
    }

    def run(settings: Settings) -> Iterator[View]:
        now = pairing.situation(settings)
        sample = sample_of(now.world, now.n)
        folds = folds_of(sample, settings["split"])
        unscored = HeldOutCosts(folds, np.full((len(now.sizes), sample.n), nan), done=0)
        fold = (settings["fold"] - 1) % len(folds)

        fold_fit = None
        if settings["test_set"] == "sealed":
            fold_fit = _fit_to_kept(now.model, sample, now.size, settings["split"], fold)
            for _ in paced(fold_fit.slow_work()):
                risks = SizeRisks(now.world, sample, now.sizes, parts=[], done=0)
                yield _view(now, risks, dict.fromkeys(of_the_fit, nan), unscored, fold, unfinished(fold_fit))

        for risks in size_risks(now.model, now.world, now.n, now.sizes, first=now.size):
            metrics = fit_metrics(now, risks, of_the_fit)
            if risks.done < 1:
                yield _view(now, risks, metrics, unscored, fold, fold_fit)
        for costs in cross_validate(now.model, sample, now.sizes, settings["split"]):
            yield _view(now, risks, metrics, costs, fold, fold_fit)

    n = replace(pairing.n_knob.at_most_within(10, MOST_POINTS), meaning="the number of points, with those set aside")
    built = Experiment(
        name="validation",
        summary=f"Choose {'a degree' if size == 'degree' else 'a size'} by validation, with the test risk sealed",
        knobs=pairing.knobs(n, SPLIT, FOLD, TEST_SET),
        metrics=of_the_fit | own,
        run=run,
        featured=(*pairing.featured, "split"),
        printed=("validation",),
    )
    return editable(built, pairing.situation, pairing.example.points_knob)


def _view(
    now: Situation,
    risks: SizeRisks,
    metrics: dict[str, float],
    costs: HeldOutCosts,
    fold: int,
    fold_fit: SizePath | None,
) -> View:
    """Show the risks so far. While the test risk is sealed, `fold_fit` is pictured in place of the whole fit."""
    is_open = fold_fit is None
    held = costs.folds[fold]
    validation = costs.risks()
    chosen, has_choice = lowest(validation), not np.isnan(validation).all()
    own = {
        "validation": float(validation[now.here]),
        "this_fold": float(costs.risks(held)[now.here]),
        "chosen": now.sizes[chosen] if has_choice else nan,
        "chosen_test": float(risks.test[chosen]) if is_open and has_choice else nan,
    }
    estimate = Series("validation", "validation", np.array(now.sizes, dtype=float), validation, shows="chosen")
    view = replace(
        sample_view(now, risks, metrics | own),
        risks=risk_chart(now, risks, metrics, [estimate]),
        coach=_method(now, costs.folds, has_failed=costs.done == 1 and isnan(own["validation"])),
        done=(risks.done + costs.done) / 2,
    )
    if fold_fit:
        picture = _fold_picture(now, risks.sample, held, fold_fit)
        return replace(view, picture=picture, is_fit_rough=fold_fit.is_rough)
    return view.judged_by(_Outcome(now, risks, chosen)) if has_choice else view


@cached()
def _fit_to_kept(model: Model, sample: Sample, size: float, split: str, fold: int) -> SizePath:
    held = folds_of(sample, split)[fold]
    kept = sample.with_points(sample.x[~held], sample.y[~held])
    return model.path(kept, (size,)) if kept.n else NoFits(kept, (size,))


def _fold_picture(now: Situation, sample: Sample, held: Flags, path: SizePath) -> Chart:
    """Picture the points kept, their fit and the points set aside, and nothing that the sample doesn't give."""
    picture = picture_of(now.world, path, 0)
    labels = {"data": "kept", "fit": "fit to kept"}
    unshown = ("truth", "fresh") if path.is_determined()[0] else ("truth", "fresh", "fit")
    points, *fits = [
        replace(series, label=labels.get(series.label, series.label))
        for series in picture.series
        if series.role not in unshown
    ]
    aside = Series("mark", "set aside", *now.world.points(sample, held, lambda x: path.predict_one(0, x)))
    return replace(picture, series=(points, aside, *fits))


def _method(now: Situation, folds: list[Flags], has_failed: bool) -> str:
    n, aside = folds[0].size, max(int(fold.sum()) for fold in folds)
    if has_failed and now.knob.name == "degree" and now.world.is_on_line:
        return f"No estimate: degree {now.size} needs {now.size + 1} points, and a split leaves only {n - aside}."
    if has_failed:
        return "No estimate: this size can't be fitted to the points that a split leaves."
    if len(folds) == 1:
        return f"Validation fits {n - aside} points, and scores that fit on the other {aside}."
    return f"Validation makes {len(folds)} fits, and scores each point by the one that never saw it."


@dataclass(frozen=True, eq=False)
class _Outcome:
    """How validation's choice did, once the test risk is open."""

    now: Situation
    risks: SizeRisks
    chosen: int

    @property
    def knob(self) -> str:
        return self.now.knob.name

    def coaching(self, low: float, high: float) -> Coaching:
        sizes, test, best = self.now.sizes, self.risks.test, self.risks.best()
        if not (low <= sizes[self.chosen] <= high and low <= sizes[best] <= high):
            return Coaching("The test risk is open: see how closely validation follows it.")
        error = float(np.nan_to_num(self.risks.errors[self.chosen]))
        choice, rival = (
            f"Validation picks {spell_size(self.knob, sizes[self.chosen])}",
            spell_size(self.knob, sizes[best]),
        )
        if test[self.chosen] == test[best]:
            advice = f"{choice}, which also has the lowest test risk."
        elif test[self.chosen] <= CLOSE * test[best]:
            advice = f"{choice}, which tests within 10% of the best, {rival}."
        else:
            risk, least = (figure(float(test[index]), error=error) for index in (self.chosen, best))
            advice = f"{choice}, with test risk {risk}; {rival} has {least}."
        return Coaching("", advice if len(advice) <= WIDTH else f"{choice}; the best is {rival}.")


def experiment(worlds: WorldChoice = SIMULATED) -> Experiment:
    return general_experiment(describe, worlds)
