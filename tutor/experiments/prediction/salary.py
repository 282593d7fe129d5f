"""A line fitted by hand to simulated salaries, beside the least-squares polynomial.

Pay, in thousands, is 30 + 8 · years plus noise. That is the default world's `line` in other units.
"""

from collections.abc import Iterator
from dataclasses import replace

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings, evenly
from tutor.core.plots import level, risk_by_degree
from tutor.core.standard_knobs import DEGREE, SEED, N
from tutor.core.view import Axis, Chart, Series, View
from tutor.experiments.prediction.own_line import LINE_METRICS, compare_lines, line_risks, parameters_of
from tutor.experiments.regression import regression, standard_metrics
from tutor.ml.worlds.line import GRID

MID_CAREER = 5  # years = MID_CAREER · (x + 1)
BASE, UNIT = 60, 50  # pay = BASE + UNIT · y
TOP_DEGREE = 10
KNOBS = (
    replace(N.within(1, 1000), meaning="the number of simulated employees"),
    evenly("noise", "the standard deviation of pay at equal experience, in thousands", 6, 0, 30, 1),
    DEGREE.within(0, TOP_DEGREE).starting_at(1),
    evenly("slope", "your line's rise in pay for each year, in thousands", 2, 0, 15, 0.5),
    evenly("intercept", "your line's pay at no experience, in thousands", 50, 0, 80, 2),
    SEED,
)


def run(settings: Settings) -> Iterator[View]:
    degree, slope, intercept = settings["degree"], settings["slope"], settings["intercept"]
    fitted = regression({**settings, "target": "line", "noise": settings["noise"] / UNIT})
    train, test = (UNIT**2 * risks[: TOP_DEGREE + 1] for risks in (fitted.train, fitted.test))
    yours = line_risks(fitted, slope * MID_CAREER / UNIT, (slope * MID_CAREER + intercept - BASE) / UNIT)
    your_train, your_test = (UNIT**2 * risk for risk in yours)
    half_rise, middle = parameters_of(BASE + UNIT * fitted.curves[1]).tolist()
    metrics = {
        "train": float(train[degree]),
        "test": float(test[degree]),
        "your_train": your_train,
        "your_test": your_test,
        "fit_slope": half_rise / MID_CAREER,
        "fit_intercept": middle - half_rise,
    }
    years, pay, career = MID_CAREER * (fitted.x + 1), BASE + UNIT * fitted.y, MID_CAREER * (GRID + 1)
    series = (
        Series("data", "simulated pay", years, pay),
        Series("fit", "fit", career, BASE + UNIT * fitted.curves[degree]),
        Series("rival", "yours", career, slope * career + intercept),
    )
    yield View(
        metrics,
        Chart("", Axis("years", 0, 2 * MID_CAREER), Axis("pay", 20, 125), series),
        risk_by_degree(train, test, degree, level(your_train, "your_train"), axis=Axis("risk", 10, 1000, log=True)),
        compare_lines(your_train, float(train[1]), "training"),
        years,
        pay,
    )


def experiment() -> Experiment:
    metrics = standard_metrics("train", "test") | LINE_METRICS
    summary = "Fit a line to simulated salaries by hand"
    return Experiment("salary", summary, KNOBS, metrics, run, featured=("slope", "intercept"), printed=("your_train",))
