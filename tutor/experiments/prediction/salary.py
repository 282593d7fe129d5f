"""A line fitted by hand to simulated salaries, beside the least-squares polynomial.

Pay, in thousands, is 30 + 8 · years plus noise. That is the default world's `line` in other units.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings, evenly
from tutor.core.plots import level, risk_by_degree
from tutor.core.points_knob import ON_A_CURVE, changes_of
from tutor.core.standard_knobs import DEGREE, SEED, N
from tutor.core.view import Array, Axis, Chart, Handle, Link, Series, View
from tutor.experiments.editable import editable
from tutor.experiments.prediction.own_line import LINE_METRICS, StraightLine, compare_lines
from tutor.experiments.regression import Regression, regression, standard_metrics
from tutor.ml.worlds.line import GRID

MID_CAREER = 5  # the years at x = 0
BASE = 60  # the pay at y = 0
UNIT = 50  # the pay for each unit of y
TOP_DEGREE = 10
YEARS_AXIS = Axis("years", 0, 2 * MID_CAREER)
PAY_AXIS = Axis("pay", 20, 125)
RISK_AXIS = Axis("risk", 10, 1000, log=True)
EMPLOYEES = replace(ON_A_CURVE, across=(YEARS_AXIS.low, YEARS_AXIS.high))
KNOBS = (
    replace(N.within(1, 1000), meaning="the number of simulated employees"),
    evenly("noise", "the standard deviation of pay at equal experience, in thousands", 6, 0, 30, 1),
    DEGREE.within(0, TOP_DEGREE).starting_at(1),
    evenly("slope", "your line's rise in pay for each year, in thousands", 2, 0, 15, 0.5),
    evenly("intercept", "your line's pay at no experience, in thousands", 50, 0, 80, 2),
    SEED,
)


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    fitted = _fitted(settings)
    train = UNIT**2 * fitted.train[: TOP_DEGREE + 1]
    test = UNIT**2 * fitted.test[: TOP_DEGREE + 1]
    yours = StraightLine(settings["slope"], settings["intercept"])
    your_train, your_test = (UNIT**2 * risk for risk in _in_default_units(yours).risks(fitted))
    career = _years(GRID)
    least_squares = StraightLine.between(career, _pay(fitted.curves[1]))

    years = _years(fitted.x)
    pay = _pay(fitted.y)
    series = (
        Series("data", "simulated pay", years, pay),
        Series("fit", "fit", career, _pay(fitted.curves[degree]), shows="fit_slope"),
        Series("contender", "yours", career, yours(career), shows="rival"),
        _ends(yours),
    )
    your_level = replace(level(your_train, "your train"), shows="your_train")
    yield View(
        metrics={
            "train": float(train[degree]),
            "test": float(test[degree]),
            "your_train": your_train,
            "your_test": your_test,
            "fit_slope": least_squares.slope,
            "fit_intercept": least_squares.intercept,
        },
        picture=Chart("", YEARS_AXIS, PAY_AXIS, series),
        risks=risk_by_degree(train, test, degree, your_level, axis=RISK_AXIS),
        coach=compare_lines(your_train, lowest=float(train[1]), risk="training"),
        x=years,
        y=pay,
    )


def _fitted(settings: Settings) -> Regression:
    """Fit the same sample in the default world's units."""
    edits = changes_of(settings).mapped(lambda years, pay: (years / MID_CAREER - 1, (pay - BASE) / UNIT))
    return regression({**settings, "target": "line", "noise": settings["noise"] / UNIT}, edits=edits)


def _ends(line: StraightLine) -> Series:
    """Mark the two ends of the learner's line. Dragging either leaves the other where it is."""
    span = YEARS_AXIS.high
    years = np.array([0.0, span])
    first, last = line(years).tolist()
    left = Handle("left end", (Link("intercept", per_y=1), Link("slope", per_y=-1 / span, plus=last / span)))
    right = Handle("right end", (Link("slope", per_y=1 / span, plus=-first / span),))
    return Series("mark", "", years, line(years), shows="rival", handles=(left, right))


def _years(x: Array) -> Array:
    return MID_CAREER * (x + 1)


def _pay(y: Array) -> Array:
    return BASE + UNIT * y


def _in_default_units(line: StraightLine) -> StraightLine:
    """Turn a line from years to pay into one from x to y."""
    rise = line.slope * MID_CAREER
    return StraightLine(slope=rise / UNIT, intercept=(line.intercept + rise - BASE) / UNIT)


def experiment() -> Experiment:
    built = Experiment(
        name="salary",
        summary="Fit a line to simulated salaries by hand",
        knobs=KNOBS,
        metrics=standard_metrics("train", "test") | LINE_METRICS,
        run=run,
        featured=("slope", "intercept"),
        printed=("your_train",),
    )
    return editable(built, lambda settings: _fitted(settings).situation(settings["degree"]), EMPLOYEES, y_unit=UNIT)
