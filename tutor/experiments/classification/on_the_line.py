"""What the experiments on labels with a known chance share: knobs, metrics, the picture and the chart along steps."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.plots import floor
from tutor.core.standard_knobs import DEGREE, NOISE, N, one_two_five
from tutor.core.view import Array, Axis, Chart, Series
from tutor.ml.sample import Sample
from tutor.ml.topics.chances import SHAPES, ChanceLine, chance_of, scores_at
from tutor.ml.topics.margins import MarginDescent
from tutor.ml.worlds.line import GRID, X_AXIS
from tutor.ml.worlds.stripes import LABEL_AXIS

POINTS = N.within(1, 2000)
FLIPS = replace(NOISE.within(0, 0.5).starting_at(0), meaning="the chance that a label is flipped after it is drawn")
SCORE_DEGREE = replace(DEGREE.within(0, 5).starting_at(1), meaning="the degree of the polynomial score g")
SHAPE = Switch("target", "the chance of a 1, before any flip", "ramp", tuple(SHAPES))
LOG_LOSS_AXIS = Axis("risk", 0.1, 10, log=True)

LOG_RISKS = {
    "train": Metric("the training risk: the mean log loss on the sample"),
    "test": Metric("the test risk: the expected log loss on a fresh point"),
    "lowest": Metric("the lowest test risk of any predictor: that of the true chance", label="floor"),
}
COEFFICIENTS = {
    "intercept": Metric("the fitted log odds at x = 0", label="θ₀"),
    "slope": Metric("the slope of the log odds there", label="θ₁"),
}
MISTAKES = Metric("the share of the sample that is on the wrong side of a chance of ½")


def steps_knob(default: int, most: int) -> Dial:
    """Make a knob for the steps of descent, from 1 to `most`."""
    stops = (1, 2, 3, 5, 7, *map(int, one_two_five(1, 4)))
    return Dial("steps", "the number of steps of gradient descent", default, stops).within(1, most)


def line_of(settings: Settings) -> ChanceLine:
    return ChanceLine(settings["target"], settings["noise"])


def floor_of(metrics: Mapping[str, float]) -> Series:
    return replace(floor(metrics["lowest"], "floor"), shows="lowest")


def chance_chart(line: ChanceLine, sample: Sample, series: Array) -> Chart:
    """Draw the labels, the true chance of a 1, and the chance that one score gives."""
    drawn = (
        Series("data", "data", sample.x[:, 0], sample.y, is_binary=True),
        Series("fit", "fit", GRID, chance_of(scores_at(series[None], GRID)[0])),
        Series("truth", "truth", GRID, line.chance(GRID)),
    )
    return Chart("", X_AXIS, LABEL_AXIS, drawn)


def after_steps(descent: MarginDescent, counts: Array, measure: Callable[[Array], Array]) -> Array:
    """Measure the score after each count of steps. A count that has not been reached gives NaN."""
    is_reached = counts <= descent.taken
    values = np.full(counts.size, np.nan)
    values[is_reached] = measure(descent.thetas[counts[is_reached].astype(int)])
    return values
