"""The knobs and pictures that the experiments on guarantees share. All of them classify the stripes."""

from dataclasses import replace

import numpy as np

from tutor.core.knobs import Dial, Settings, evenly
from tutor.core.plots import floor, level
from tutor.core.standard_knobs import DEGREE
from tutor.core.view import Array, Axis, Chart, Series
from tutor.ml.sample import Sample
from tutor.ml.topics.cell_rules import MOST_CELLS, cell_edges
from tutor.ml.topics.step_rule import StepRule
from tutor.ml.worlds.stripes import METRICS, StripesWorld

FLIP_RATE = StripesWorld.noise_knob
CELLS = replace(
    DEGREE.within(0, MOST_CELLS).starting_at(4), meaning="the number of cells; the class has 2^degree rules"
)
EPSILON = evenly("epsilon", "how large a gap counts as being off", 0.1, 0.01, 0.25, 0.01, label="ε")
DELTA = Dial("delta", "the chance that the bound may fail", 0.05, (0.001, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5), label="δ")
RISKS = {name: METRICS[name] for name in ("train", "test")}
RISK_AXIS = Axis("risk", 0, 1)
GAP_AXIS = Axis("gap", -0.3, 0.3)
HEIGHT_AXIS = Axis("how often", 0, 1.05, ticks=(0, 1))  # against the commonest gap


def stripes_of(settings: Settings) -> StripesWorld:
    """Give the world that the knobs describe."""
    return StripesWorld(settings["noise"], settings["seed"])


def bayes_floor(world: StripesWorld) -> Series:
    """Draw the lowest risk that any rule can have."""
    return floor(world.floor, world.floor_name)


def cells_picture(world: StripesWorld, sample: Sample, degree: int, labels: Array) -> Chart:
    """Draw the sample, the cells, and the rule that gives them these labels."""
    edges = cell_edges(degree)
    chart = world.picture(StepRule(sample, edges, labels[: edges.size - 1]), 0)
    series = [one for one in chart.series if one.role != "truth"]
    if degree > 1:
        series.append(Series("cursor", "cells", x=edges[1:-1]))
    return replace(chart, series=tuple(series))


def gaps_picture(centres: Array, weights: Array, epsilon: float, shows: str) -> Chart:
    """Draw how often each gap occurs as evenly spaced bars, and shade the two zones that are off by ε or more."""
    width = centres[1] - centres[0]
    sides = (centres[:, None] + [-width / 2, width / 2]).ravel()
    zones = [
        Series("band", "off by ε", np.array(ends), np.zeros(2), np.ones(2)) for ends in ((-1, -epsilon), (epsilon, 1))
    ]
    bars = Series("fit", "samples", sides, np.repeat(weights / weights.max(), 2), shows=shows)
    return Chart("", GAP_AXIS, HEIGHT_AXIS, (bars, *zones))


def either_side(centre: float, distance: float, label: str, shows: str) -> list[Series]:
    """Draw a rule at some distance below a value, and another above it."""
    return [replace(level(centre + side * distance, label), shows=shows) for side in (-1, 1)]
