"""The gaps of all 2^degree fixed rules on one sample, and the bound that covers them all at once."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import figure
from tutor.core.plots import cursor, risk_by_degree
from tutor.core.standard_knobs import SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.general.panel_parts import GAP
from tutor.experiments.guarantees.common import (
    CELLS,
    DELTA,
    EPSILON,
    FLIP_RATE,
    RISK_AXIS,
    RISKS,
    either_side,
    stripes_of,
)
from tutor.ml.sample import Flags
from tutor.ml.topics.bounds import gap_bound, points_needed
from tutor.ml.topics.cell_rules import MOST_CELLS, RuleRisks, population_risks, some_rules, training_risks

MOST_DRAWN = 256
DEGREES = np.arange(MOST_CELLS + 1.0)
SHOW = Switch("show", "the gap of each rule, or the largest at each degree", "rules", ("rules", "largest"))
METRICS = {
    "train": replace(RISKS["train"], reveals_with=(("ceiling", "bound"),)),
    "test": replace(RISKS["test"], reveals_with=(("gap", "train"),)),
    "gap": GAP,
    "rules": Metric("the number of rules in the class", label="M"),
    "largest": Metric("the largest gap between train and test, either way, of any rule in the class"),
    "bound": Metric("what the largest gap stays within, but for a chance of δ", reveals=("needed",)),
    "needed": Metric("the least n that brings the bound down to ε", reveals=("bound",), label="n needed"),
    "ceiling": Metric("train + bound: what the fit's test risk then stays under", reveals=("train", "bound")),
    "estimation": Metric("test, less that of the best rule in the class", reveals=("test",)),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    degree = settings["degree"]
    delta = settings["delta"]
    world = stripes_of(settings)
    sample = world.sample(n)
    on_sample = training_risks(sample.x[:, 0], sample.y)
    exact = population_risks(world.noise)
    gaps = exact - on_sample

    train = on_sample.of(on_sample.best_rules).round(12)  # so that no mistakes is exactly 0
    test = exact.of(on_sample.best_rules)
    largest = gaps.largest()
    bounds = np.array([gap_bound(n, 2**cells, delta) for cells in range(MOST_CELLS + 1)])
    ceilings = Series("validation", "ceiling", DEGREES, train + bounds, shows="ceiling")
    metrics = {
        "train": float(train[degree]),
        "test": float(test[degree]),
        "gap": round(float(test[degree] - train[degree]), 12),
        "rules": 2**degree,
        "largest": float(largest[degree]),
        "bound": float(bounds[degree]),
        "needed": points_needed(2**degree, settings["epsilon"], delta),
        "ceiling": float(ceilings.y[degree]),
        "estimation": round(float(test[degree] - exact.of(exact.best_rules)[degree]), 12),
    }
    if settings["show"] == "rules":
        picture = _each_rule(on_sample, gaps, degree, metrics["bound"])
    else:
        picture = _largest_by_degree(largest, bounds, degree)
    yield View(
        metrics=metrics,
        picture=picture,
        risks=risk_by_degree(train, test, degree, ceilings, axis=RISK_AXIS),
        coach=_coach(metrics["largest"], metrics["bound"]),
        x=sample.x[:, 0],
        y=sample.y,
    )


def _each_rule(on_sample: RuleRisks, gaps: RuleRisks, degree: int, bound: float) -> Chart:
    """Draw a dot for each rule. Where there are too many, those with the extreme gaps are among the ones drawn."""
    rules = np.vstack([_drawn_rules(degree), gaps.best_rules[degree], gaps.worst_rules[degree]])
    winner = on_sample.best_rules[degree][None]
    label = "rules" if 2**degree <= MOST_DRAWN else "some rules"
    series = (
        Series("data", label, on_sample.of_many(rules, degree), gaps.of_many(rules, degree), shows="largest"),
        Series("mark", "fit", on_sample.of_many(winner, degree), gaps.of_many(winner, degree), shows="gap"),
        *either_side(0, bound, "±bound", shows="bound"),
    )
    return Chart("gap", Axis("train", 0, 1), Axis("gap", -0.4, 0.4), series)


@cached()
def _drawn_rules(degree: int) -> Flags:
    return some_rules(degree, MOST_DRAWN)


def _largest_by_degree(largest: Array, bounds: Array, degree: int) -> Chart:
    series = (
        Series("bias", "largest", DEGREES, largest, shows="largest"),
        Series("variance", "bound", DEGREES, bounds, shows="bound"),
        cursor(degree),
    )
    return Chart("gap", Axis("degree", 0, MOST_CELLS, whole=True), Axis("gap", 0, 1), series)


def _coach(largest: float, bound: float) -> str:
    if largest > bound:
        return "A gap is past the bound. That happens on at most a share δ of samples."
    return f"No rule in the class is off by more than {figure(largest)}; the bound allows {figure(bound)}."


def experiment() -> Experiment:
    return Experiment(
        name="union-bound",
        summary="Bound the gaps of all the rules in a finite class at once",
        knobs=(N.within(10, 10_000).starting_at(100), FLIP_RATE, CELLS, EPSILON, DELTA, SHOW, SEED),
        metrics=METRICS,
        run=run,
        featured=("delta", "show"),
        printed=("largest", "bound"),
    )
