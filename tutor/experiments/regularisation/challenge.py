"""The closing challenge: choose a degree and a penalty for a hidden target, against leave-one-out cross-validation."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import nan

import numpy as np

from tutor.core.experiment import TEST_SET, Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import exact, figure
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Series, View
from tutor.experiments.regression import standard_metrics
from tutor.experiments.regularisation.penalised import ESTIMATE, PENALTIES, PENALTY, penalised, sample_of
from tutor.ml.worlds.line import GRID

DEGREES = range(13)
METRICS = standard_metrics("train", "test", "excess") | {
    "freedom": Metric("the effective degrees of freedom"),
    "validation": Metric("the leave-one-out estimate of the test risk"),
    "lowest": Metric("the lowest validation risk over every degree and every stop of the penalty knob"),
    "cv_degree": Metric("the degree that has it"),
    "cv_penalty": Metric("the penalty that has it"),
    "cv_excess": Metric("the excess risk of that choice; none while the test risk is sealed"),
    "score": Metric("100 · cv_excess / excess, rounded, so that 100 is a draw; none while the test risk is sealed"),
}


def run(settings: Settings) -> Iterator[View]:
    degree, noise, is_open = settings["degree"], settings["noise"], settings["test_set"] == "open"
    sample = sample_of(settings["n"], noise, settings["seed"], "mystery")
    ladders = [penalised(sample, each) for each in DEGREES]
    estimates = np.array([ladder.path.leave_one_out for ladder in ladders])
    cv_degree, cv_stop = divmod(int(np.argmin(estimates)), PENALTIES.size)
    # On a stop, both players' numbers come from the same arrays, so that the same choice is an exact draw.
    fits, row = ladders, int(np.searchsorted(PENALTIES, settings["penalty"]))
    if not PENALTY.reaches(settings["penalty"]):
        fits, row = [penalised(sample, each, (settings["penalty"],)) for each in DEGREES], 0
    train, excess, validation = np.array(
        [(f.path.train[row], f.excess[row], f.path.leave_one_out[row]) for f in fits]
    ).T
    cv_excess = float(ladders[cv_degree].excess[cv_stop]) if is_open else nan
    metrics = {
        "train": float(train[degree]),
        "test": float(excess[degree] + noise**2),
        "excess": float(excess[degree]),
        "freedom": float(fits[degree].path.freedom[row]),
        "validation": float(validation[degree]),
        "lowest": float(estimates.min()),
        "cv_degree": cv_degree,
        "cv_penalty": float(PENALTIES[cv_stop]),
        "cv_excess": cv_excess,
        "score": round(100 * cv_excess / float(excess[degree])) if is_open else nan,
    }
    picture = fits[degree].picture(row, is_open)
    if is_open:
        rival = Series("rival", "cv", GRID, ladders[cv_degree].path.predictions(GRID)[cv_stop])
        picture = replace(picture, series=(*picture.series, rival))
    estimate = Series("validation", "validation", np.array(DEGREES, float), validation)
    risks = risk_by_degree(train, excess + noise**2, degree, *[estimate] * (settings["estimate"] != "none"))
    coach = _verdict(metrics) if is_open else "Choose a degree and a penalty, then press u. You get one look."
    yield View(metrics, picture, risks, coach, sample.x, sample.y)


def _verdict(metrics: Mapping[str, float]) -> str:
    outcome = "A draw" if metrics["score"] == 100 else "A win" if metrics["score"] > 100 else "A loss"
    choice = f"degree {metrics['cv_degree']}, λ = {exact(metrics['cv_penalty'])}"
    return f"{outcome}, score {metrics['score']}. cv chose {choice}: excess {figure(metrics['cv_excess'], 3)}."


def experiment() -> Experiment:
    main = N.within(10, 200), NOISE, DEGREE.within(0, DEGREES[-1]).starting_at(0)
    estimate, seed = replace(ESTIMATE, default="leave-one-out"), replace(SEED, meaning="which target and sample")
    knobs = (*main, PENALTY.starting_at(1e-8), estimate, TEST_SET, seed)
    summary = "Choose a model for a hidden target, against cross-validation"
    return Experiment("challenge", summary, knobs, METRICS, run, ("penalty",), ("validation", "excess"))
