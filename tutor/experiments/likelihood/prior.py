"""Ridge regression in a world whose truth is drawn from a normal prior."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings
from tutor.core.numbers import exact
from tutor.core.points_knob import changes_of
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Axis, Series, View
from tutor.experiments.editable import editable
from tutor.experiments.general.pairing import Situation
from tutor.experiments.general.panel_parts import fit_metrics, risk_chart, sample_view
from tutor.experiments.regression import standard_metrics
from tutor.ml.evaluation.risk import final_risks, lowest
from tutor.ml.topics.gaussian_prior import ChargedRidge, average_risks, drawn_truth
from tutor.ml.worlds.curve import CurveWorld

PENALTY = ChargedRidge.size
TAU = Dial(
    "tau",
    "τ, the standard deviation of each coefficient under the prior",
    0.3,
    (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0),
    label="τ",
)
KNOBS = (
    N.within(1, 2000).starting_at(40),
    NOISE,
    replace(DEGREE.within(0, 12), meaning="the degree of both the truth and the fit", default=8),
    PENALTY,
    TAU,
    SEED,
)
OF_THE_FIT = standard_metrics("train", "test", "excess")
METRICS = OF_THE_FIT | {
    "average": Metric("the test risk, averaged over the noise and the prior's truths, for this sample's x"),
    "best_penalty": Metric(
        "the stop of the penalty knob with the lowest average", reveals=("average",), label="best λ"
    ),
}


def situation(settings: Settings) -> Situation:
    truth = drawn_truth(settings["degree"], settings["tau"], settings["seed"])
    world = CurveWorld(truth, settings["noise"], settings["seed"], edits=changes_of(settings))
    penalty = settings["penalty"]
    sizes = tuple(sorted({*PENALTY.stops, penalty}))
    return Situation(
        model=ChargedRidge(settings), world=world, n=settings["n"], knob=PENALTY, size=penalty, sizes=sizes
    )


def run(settings: Settings) -> Iterator[View]:
    now = situation(settings)
    risks = final_risks(now.model, now.world, now.n, now.sizes)
    x = risks.sample.x[:, 0]
    averages = average_risks(x, settings["degree"], now.sizes, noise=settings["noise"], tau=settings["tau"])
    bottom = lowest(np.where(np.isin(now.sizes, PENALTY.stops), averages, np.nan))
    best = now.sizes[bottom]
    metrics = fit_metrics(now, risks, OF_THE_FIT) | {"average": float(averages[now.here]), "best_penalty": best}
    line = Series("validation", "average", np.array(now.sizes), averages, shows="best_penalty")
    mark = Series("mark", "", line.x[[bottom]], line.y[[bottom]], shows="best_penalty")  # the dip may be shallow
    reach = 2 + 6 * settings["tau"]  # the truths grow with τ
    yield replace(
        sample_view(now, risks, metrics),
        picture=replace(now.world.picture(*risks.fit_of(now.size)), y=Axis("y", -reach, reach)),
        risks=risk_chart(now, risks, metrics, [line, mark]),
        coach="Each sample has a new truth.",
        advice=f"On average the best stop is λ = {exact(best)}.",
    )


def experiment() -> Experiment:
    built = Experiment(
        name="prior",
        summary="Draw the truth from a prior, and find the penalty that suits it",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("penalty", "tau"),
        printed=("average",),
    )
    return editable(built, situation)
