"""The closing challenge: choose a degree and a penalty for a hidden target, against leave-one-out cross-validation."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import nan

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import DRAW, TEST_SET, Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import exact, figure
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.regression import standard_metrics
from tutor.experiments.regularisation.hidden_targets import BREAKS, hidden_target
from tutor.experiments.regularisation.ridge import ESTIMATE
from tutor.ml.models.ridge import PENALTY, RidgePath
from tutor.ml.numerics.quadrature import quadrature
from tutor.ml.sample import Sample
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS, draw
from tutor.ml.worlds.targets import Target

DEGREES = range(13)
NODES, WEIGHTS = quadrature(20, (-1.0, *BREAKS, 1.0))  # every target is smooth between these edges
METRICS = standard_metrics("train", "test", "excess") | {
    "freedom": Metric("the effective degrees of freedom"),
    "validation": Metric("the leave-one-out estimate of the test risk"),
    "lowest": Metric(
        "the lowest validation risk over every degree and every stop of the penalty knob", reveals=("validation",)
    ),
    "cv_degree": Metric("the degree that has it", reveals=("validation",)),
    "cv_penalty": Metric("the penalty that has it", reveals=("validation",), label="cv λ"),
    "cv_excess": Metric("the excess risk of that choice; none while the test risk is sealed", reveals=("test",)),
    "score": Metric(
        "100 · cv_excess / excess, rounded, so that 100 is a draw; none while the test risk is sealed",
        reveals=("test",),
    ),
}


@dataclass(frozen=True, eq=False)
class Deal:
    """One round's hidden target, and the sample drawn from it."""

    target: Target
    x: Array
    y: Array


@dataclass(frozen=True, eq=False)
class Candidates:
    """Ridge fits of every degree at some penalties. Each array is (degrees, penalties)."""

    paths: list[RidgePath]
    train: Array
    validation: Array
    excess: Array


@cached()
def deal(n: int, noise: float, seed: int) -> Deal:
    x, errors = draw(seed, n)
    target = hidden_target(seed)
    return Deal(target, x, target(x) + noise * errors)


@cached()
def candidates(dealt: Deal, penalties: tuple[float, ...]) -> Candidates:
    sample = Sample(dealt.x[:, None], dealt.y)
    paths = [RidgePath(sample, penalties, degree) for degree in DEGREES]
    misses = np.array([path.predict(NODES[:, None]) for path in paths]) - dealt.target(NODES)
    return Candidates(
        paths,
        train=np.array([path.training_risks() for path in paths]),
        validation=np.array([sample.loss.risk(path.without_own_term(), sample.y) for path in paths]),
        excess=misses**2 @ WEIGHTS,
    )


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    is_open = settings["test_set"] == "open"
    dealt = deal(settings["n"], settings["noise"], settings["seed"])

    stops = tuple(PENALTY.stops)
    tried = candidates(dealt, stops)
    cv_degree, cv_stop = divmod(int(np.argmin(tried.validation)), len(stops))
    cv_excess = float(tried.excess[cv_degree, cv_stop])

    # On a stop, both players' numbers come from the same arrays, so that the same choice is an exact draw.
    penalties = stops if settings["penalty"] in stops else (settings["penalty"],)
    own = candidates(dealt, penalties)
    stop = penalties.index(settings["penalty"])
    excess = float(own.excess[degree, stop])
    test = own.excess[:, stop] + settings["noise"] ** 2

    metrics = {
        "train": float(own.train[degree, stop]),
        "test": float(test[degree]),
        "excess": excess,
        "freedom": own.paths[degree].metrics(stop)["freedom"],
        "validation": float(own.validation[degree, stop]),
        "lowest": float(tried.validation.min()),
        "cv_degree": cv_degree,
        "cv_penalty": float(stops[cv_stop]),
        "cv_excess": cv_excess if is_open else nan,
        "score": round(DRAW * cv_excess / excess) if is_open else nan,
    }
    curves = [
        Series("data", "data", dealt.x, dealt.y),
        Series("fit", "fit", GRID, own.paths[degree].predict(GRID[:, None])[stop]),
    ]
    if is_open:
        curves.append(Series("truth", "truth", GRID, dealt.target(GRID)))
        curves.append(Series("rival", "cv", GRID, tried.paths[cv_degree].predict(GRID[:, None])[cv_stop]))
    estimates = []
    if settings["estimate"] != "none":
        estimates.append(Series("validation", "validation", np.array(DEGREES, float), own.validation[:, stop]))
    yield View(
        metrics,
        picture=Chart("", X_AXIS, Y_AXIS, tuple(curves)),
        risks=risk_by_degree(own.train[:, stop], test, degree, *estimates),
        coach=_verdict(metrics) if is_open else "Choose a degree and a penalty, then unseal. You get one look.",
        x=dealt.x,
        y=dealt.y,
    )


def _verdict(metrics: Mapping[str, float]) -> str:
    score = metrics["score"]
    if score == DRAW:
        outcome = "A draw"
    elif score > DRAW:
        outcome = "A win"
    else:
        outcome = "A loss"
    choice = f"degree {metrics['cv_degree']}, λ = {exact(metrics['cv_penalty'])}"
    return f"{outcome}, score {score}. cv chose {choice}: excess {figure(metrics['cv_excess'], 3)}."


def experiment() -> Experiment:
    knobs = (
        N.within(10, 200).starting_at(50),
        NOISE,
        DEGREE.within(0, DEGREES[-1]).starting_at(0),
        PENALTY.starting_at(1e-8),
        replace(ESTIMATE, default="leave-one-out"),
        TEST_SET,
        replace(SEED, meaning="which target and sample"),
    )
    return Experiment(
        "challenge",
        "Choose a model for a hidden target, against cross-validation",
        knobs,
        METRICS,
        run,
        featured=("penalty",),
        printed=("validation", "excess"),
    )
