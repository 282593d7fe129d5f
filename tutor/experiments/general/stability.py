"""Stability: how much the fit changes when one training point is replaced by a fresh one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.view import Chart, View
from tutor.experiments.editable import editable
from tutor.experiments.general.pairing import Pairing, general_experiment
from tutor.experiments.general.panel_parts import declared_metrics, fit_metrics, sample_view
from tutor.experiments.general.worlds import SIMULATED, WorldChoice
from tutor.ml.evaluation.bias_variance import SHOWN
from tutor.ml.evaluation.risk import size_risks
from tutor.ml.evaluation.stability import TRIALS, Replacements, replacements
from tutor.ml.loss import SQUARED
from tutor.ml.world import World

TOP_DEGREE = 10
METRICS = {
    "change": Metric(f"the median root-mean-square move of the fit, over {TRIALS} trials that each replace one point"),
    "loss_change": Metric("the mean, over those trials, of the absolute change in the loss at a fresh point"),
}


def describe(pairing: Pairing) -> Experiment:
    pairing = replace(pairing, top_degree=TOP_DEGREE)
    of_the_fit = {
        name: metric for name, metric in declared_metrics(pairing).items() if name in ("train", "test", "gap")
    }

    def run(settings: Settings) -> Iterator[View]:
        now = pairing.situation(settings)
        for risks in size_risks(now.model, now.world, now.n, now.sizes, first=now.size):
            view = sample_view(now, risks, fit_metrics(now, risks, of_the_fit) | dict.fromkeys(METRICS, np.nan))
            if risks.done < 1:
                yield replace(view, done=risks.done / 2)
        for trials in replacements(now.model, now.world, risks.sample, now.size):
            yield _with_trials(view, now.world, trials)

    built = Experiment(
        name="stability",
        summary="Replace one point, and measure how far the fit moves",
        knobs=pairing.knobs(pairing.n_knob.at_most_within(2, 1000)),
        metrics=of_the_fit | METRICS,
        run=run,
        featured=pairing.featured,
        printed=("change" if pairing.example.loss is SQUARED else "loss_change",),
    )
    return editable(built, pairing.situation, pairing.example.points_knob)


def _with_trials(view: View, world: World, trials: Replacements) -> View:
    change, loss_change = float(np.median(trials.moves)), float(trials.loss_changes.mean())
    picture = view.picture
    if isinstance(picture, Chart) and trials.curves.size:
        kept = [series for series in picture.series if series.role != "truth"]
        picture = replace(picture, series=(*kept, world.overlay("one replaced", trials.curves[:SHOWN])))
    if trials.done == 0:
        coach = "Fitting again, with one point replaced."
    elif world.loss is SQUARED:
        coach = f"Replacing one of the {view.y.size:,} points typically moves the curve by {figure(change)}."
    else:
        coach = f"Replacing one of the {view.y.size:,} points changes the class of {loss_change:.1%} of x, on average."
    metrics = {**view.metrics, "change": change, "loss_change": loss_change}
    return replace(view, metrics=metrics, picture=picture, coach=coach, done=(1 + trials.done) / 2)


def experiment(worlds: WorldChoice = SIMULATED) -> Experiment:
    return general_experiment(describe, worlds)
