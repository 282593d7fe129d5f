"""The risk of every line at once: a contour map over slope and intercept."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch, evenly
from tutor.core.plots import level, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.text import title_of
from tutor.core.view import Axis, Chart, Handle, Link, Role, Series, Surface, View
from tutor.experiments.bowl_map import bowl_map
from tutor.experiments.charts import fit_chart
from tutor.experiments.editable import editable
from tutor.experiments.prediction.own_line import LINE_METRICS, ROUNDING, StraightLine, compare_lines
from tutor.experiments.regression import Regression, regression, situation_of, standard_metrics
from tutor.experiments.reveals import showing
from tutor.ml.numerics.quadrature import NODES, best_in_class
from tutor.ml.worlds.line import GRID
from tutor.ml.worlds.targets import TARGET, Target

TOP_DEGREE = 10
SLOPE_AXIS = Axis("slope", -1, 3)
INTERCEPT_AXIS = Axis("intercept", -1, 1, ticks=(-1, 1))
KNOBS = (
    N.within(1, 10_000),
    NOISE,
    DEGREE.within(0, TOP_DEGREE).starting_at(1),
    evenly("slope", "the slope of your line", 0, -1, 3, 0.1),
    evenly("intercept", "the height of your line at x = 0", 0.5, -1, 1, 0.1),
    Switch("map", "which risk is mapped; off shows the data and your line", "train", ("train", "test", "off")),
    TARGET,
    SEED,
)
YOUR_LINE = Handle("your line", (Link("slope", per_x=1), Link("intercept", per_y=1)))
OWN_METRICS = {"apart": Metric("the distance, in (slope, intercept), from the least-squares line to the best line")}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    fitted = regression(settings)
    yours = StraightLine(settings["slope"], settings["intercept"])
    least_squares = StraightLine.between(GRID, fitted.curves[1])
    best = _best_line(fitted.target)
    your_train, your_test = yours.risks(fitted)
    apart = math.hypot(least_squares.slope - best.slope, least_squares.intercept - best.intercept)
    metrics = {
        "train": float(fitted.train[degree]),
        "test": float(fitted.test[degree]),
        "your_train": your_train,
        "your_test": your_test,
        "fit_slope": least_squares.slope,
        "fit_intercept": least_squares.intercept,
        "apart": apart if apart >= ROUNDING else 0.0,
    }

    if settings["map"] == "off":
        curves = fit_chart(fitted, degree, Series("contender", "yours", GRID, yours(GRID), shows="rival"), _ends(yours))
        picture = showing(curves, "fit", "fit_slope")
    else:
        you = replace(_point("mark", "you", yours), handles=(YOUR_LINE,))
        marks = (_point("test", "best", best, shows="apart"), you)
        picture = _risk_map(fitted, settings["map"], least_squares, marks)
    if settings["map"] == "test":
        scored = "your_test"
        coach = compare_lines(your_test, lowest=float(fitted.approx[1]) + fitted.noise**2, risk="test")
    else:
        scored = "your_train"
        coach = compare_lines(your_train, lowest=float(fitted.train[1]), risk="training")
    your_level = replace(level(metrics[scored], title_of(scored)), shows=scored)
    charted = slice(TOP_DEGREE + 1)
    yield View(
        metrics=metrics,
        picture=picture,
        risks=risk_by_degree(fitted.train[charted], fitted.test[charted], degree, your_level),
        coach=coach,
        x=fitted.x,
        y=fitted.y,
    )


@cached()
def _best_line(target: Target) -> StraightLine:
    return StraightLine.between(GRID, best_in_class(target(NODES), 1, GRID)[1])


def _risk_map(fitted: Regression, which: str, least_squares: StraightLine, marks: tuple[Series, ...]) -> Chart:
    """Map the test risk, or else the training risk with the least-squares line at its bottom."""
    if which == "test":
        surface, contours = _bowl(_best_line(fitted.target), mean_x=0, variance_x=1 / 3, shows="apart")
    else:
        surface, contours = _bowl(least_squares, float(fitted.x.mean()), float(fitted.x.var()), shows="fit_slope")
        marks = (_point("train", "ERM", least_squares, shows="fit_slope"), *marks)
    return Chart("intercept ↑", SLOPE_AXIS, INTERCEPT_AXIS, (contours, *marks), surface=surface)


def _bowl(lowest: StraightLine, mean_x: float, variance_x: float, shows: str) -> tuple[Surface, Series]:
    bottom = np.array([lowest.slope, lowest.intercept])
    return bowl_map(SLOPE_AXIS, INTERCEPT_AXIS, bottom, tilt=mean_x, flatness=variance_x, shows=shows)


def _ends(line: StraightLine) -> Series:
    """Mark the learner's line at x = −1 and x = 1. Dragging either end leaves the other where it is."""
    x = np.array([-1.0, 1.0])
    first, last = line(x).tolist()
    left = Handle("left end", (Link("slope", per_y=-0.5, plus=last / 2), Link("intercept", per_y=0.5, plus=last / 2)))
    right = Handle(
        "right end", (Link("slope", per_y=0.5, plus=-first / 2), Link("intercept", per_y=0.5, plus=first / 2))
    )
    return Series("mark", "", x, line(x), shows="rival", handles=(left, right))


def _point(role: Role, label: str, line: StraightLine, shows: str = "") -> Series:
    """Mark a line's place on the map."""
    return Series(role, label, np.array([line.slope]), np.array([line.intercept]), shows=shows)


def experiment() -> Experiment:
    built = Experiment(
        name="surface",
        summary="Walk the risk surface over slope and intercept",
        knobs=KNOBS,
        metrics=standard_metrics("train", "test") | LINE_METRICS | OWN_METRICS,
        run=run,
        featured=("slope", "intercept", "map"),
        printed=("your_train", "your_test"),
    )
    return editable(built, situation_of)
