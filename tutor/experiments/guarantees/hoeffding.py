"""One rule, fixed before the sample is drawn: how often its training risk is off by ε, against Hoeffding's bound."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import figure
from tutor.core.plots import axis_along, cursor, risk_along
from tutor.core.standard_knobs import DEGREE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.guarantees.common import (
    EPSILON,
    FLIP_RATE,
    RISK_AXIS,
    RISKS,
    either_side,
    gaps_picture,
    stripes_of,
)
from tutor.ml.topics.bounds import chance_of_being_off, gap_distribution, hoeffding, is_off
from tutor.ml.topics.step_rule import alternating
from tutor.ml.worlds.stripes import CUTS

POINTS = N.within(5, 1000).starting_at(100)
RIGHT_CUTS = replace(DEGREE.within(0, CUTS.size), meaning="how many of the truth's three cuts the fixed rule makes")
SHOW = Switch("show", "the gap over all samples, or the chance of being off along n", "gaps", ("gaps", "chance"))
CHANCE_AXIS = Axis("chance", 1e-5, 2, log=True, is_fixed=True, has_zero_row=False)
METRICS = RISKS | {
    "chance": Metric("the exact chance, over samples, that train is off from test by ε or more", label="P(off)"),
    "bound": Metric("Hoeffding's bound on that chance", label="Hoeffding"),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    epsilon = settings["epsilon"]
    world = stripes_of(settings)
    longest = world.sample(POINTS.stops[-1])
    rule = alternating(longest, CUTS[: settings["degree"]], first=0)
    risk = rule.risk_in(world)
    trains = np.cumsum(rule.at_sample()[0] != longest.y) / np.arange(1, longest.n + 1)

    sizes = tuple(sorted({*POINTS.stops, n}))
    along = np.array(sizes, dtype=float)
    tests = np.full(along.size, risk)
    limits = either_side(risk, epsilon, "±ε", shows="test")
    chance = chance_of_being_off(n, risk, epsilon)
    train = float(trains[n - 1])
    picture = _gaps(n, risk, epsilon) if settings["show"] == "gaps" else _chances(n, sizes, risk, epsilon)
    verdict = "ε or more" if is_off(np.array(risk - train), epsilon) else "less than ε"
    yield View(
        metrics={"train": train, "test": risk, "chance": chance, "bound": hoeffding(n, epsilon)},
        picture=picture,
        risks=risk_along(axis_along(POINTS), along, trains[np.array(sizes) - 1], tests, n, *limits, axis=RISK_AXIS),
        coach=f"On this sample, train is off by {figure(round(abs(risk - train), 9))}, which is {verdict}.",
        x=longest.x[:n, 0],
        y=longest.y[:n],
    )


def _gaps(n: int, risk: float, epsilon: float) -> Chart:
    falling_gaps, chances = gap_distribution(n, risk)
    return gaps_picture(falling_gaps[::-1], chances[::-1], epsilon, shows="chance")


def _chances(n: int, sizes: tuple[int, ...], risk: float, epsilon: float) -> Chart:
    """Chart the chance and its bound along an even scale of n, on which the bound is a straight line."""
    along = np.array(sizes, dtype=float)
    series = (
        Series("fit", "P(off)", along, _exact_chances(sizes, risk, epsilon), shows="chance"),
        Series("rival", "Hoeffding", along, np.array([hoeffding(size, epsilon) for size in sizes]), shows="bound"),
        cursor(n),
    )
    return Chart("", Axis("n", 0, POINTS.stops[-1], whole=True), CHANCE_AXIS, series)


@cached()
def _exact_chances(sizes: tuple[int, ...], risk: float, epsilon: float) -> Array:
    return np.array([chance_of_being_off(size, risk, epsilon) for size in sizes])


def experiment() -> Experiment:
    return Experiment(
        name="hoeffding",
        summary="See how often one fixed rule's training risk is off",
        knobs=(POINTS, FLIP_RATE, RIGHT_CUTS, EPSILON, SHOW, SEED),
        metrics=METRICS,
        run=run,
        featured=("epsilon",),
        printed=("chance", "bound"),
    )
