"""Ridge regression: one degree, and a penalty on the size of its coefficients."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import nan

import numpy as np

from tutor.core.experiment import TEST_SET, Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import exact, figure
from tutor.core.plots import RISK_AXIS, cursor, floor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Grid, Role, Series, View
from tutor.experiments.coach import CLOSE, NEARLY_EXACT
from tutor.experiments.regression import standard_metrics
from tutor.experiments.regularisation.penalised import ESTIMATE, PENALTIES, PENALTY, penalised, sample_of
from tutor.ml.worlds.targets import TARGET

SHOW = Switch("show", "what the picture is of", "fit", ("fit", "coefficients"))
PENALTY_AXIS = Axis("penalty", PENALTY.stops[0], PENALTY.stops[-1], log=True)
ROWS = 7  # of the table of coefficients
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
METRICS = standard_metrics("train", "test", "excess") | {
    "norm": Metric("the length of (θ₁, ..., θ_d), whose square is penalised"),
    "freedom": Metric("the effective degrees of freedom: the sum of the leverages"),
    "validation": Metric("the leave-one-out estimate of the test risk"),
    "chosen": Metric("the stop of the penalty knob with the lowest validation risk"),
    "chosen_test": Metric("the test risk at that penalty; none while it is sealed", reveals=("test",)),
    "best_penalty": Metric("the stop of the penalty knob with the lowest test risk; none while that is sealed"),
    "best_test": Metric("the test risk at best_penalty", reveals=("test",)),
}


def run(settings: Settings) -> Iterator[View]:
    sample = sample_of(settings["n"], settings["noise"], settings["seed"], settings["target"])
    degree, penalty, noise = settings["degree"], settings["penalty"], settings["noise"]
    ladder, here = penalised(sample, degree), penalised(sample, degree, (penalty,))
    is_open, test = settings["test_set"] == "open", ladder.excess + noise**2
    chosen, best = np.argmin(ladder.path.leave_one_out), np.argmin(test)
    metrics = {
        "train": float(here.path.train[0]),
        "test": float(here.excess[0] + noise**2),
        "excess": float(here.excess[0]),
        "norm": float(np.linalg.norm(here.path.coefficients[0, 1:])),
        "freedom": float(here.path.freedom[0]),
        "validation": float(here.path.leave_one_out[0]),
        "chosen": float(PENALTIES[chosen]),
        "chosen_test": float(test[chosen]) if is_open else nan,
        "best_penalty": float(PENALTIES[best]) if is_open else nan,
        "best_test": float(test[best]),
    }
    risks = Series("train", "train", PENALTIES, ladder.path.train), Series("test", "test", PENALTIES, test)
    validation = Series("validation", "validation", PENALTIES, ladder.path.leave_one_out)
    guide = floor(noise**2) if settings["estimate"] == "none" else validation
    yield View(
        metrics,
        here.picture(0, is_open) if settings["show"] == "fit" else _table(here.path.coefficients[0]),
        Chart("risk", PENALTY_AXIS, RISK_AXIS, (*risks, guide, cursor(penalty))),
        _coach(metrics, degree, penalty, is_open),
        sample.x,
        sample.y,
    )


def _table(coefficients: Array) -> Grid:
    def cells(power: int) -> tuple[tuple[str, Role], ...]:
        places = 2 if abs(coefficients[power]) < 99.995 else 0
        name = "1" if power == 0 else "x" if power == 1 else "x" + str(power).translate(_RAISED)
        return (name.rjust(3), "ghost"), (f"{coefficients[power]:z6.{places}f}", "fit")

    powers = range(coefficients.size)
    rows = (tuple(cell for power in powers[row::ROWS] for cell in cells(power)) for row in powers[:ROWS])
    return Grid("the coefficient of each power", tuple(rows))


def _coach(metrics: Mapping[str, float], degree: int, penalty: float, is_open: bool) -> str:
    if degree == 0:
        return "Degree 0 has only the constant, which is free, so the penalty does nothing."
    if not is_open:
        return f"This fit has {degree + 1} coefficients and {metrics['freedom']:.1f} effective degrees of freedom."
    if metrics["test"] <= CLOSE * metrics["best_test"]:
        return "About right: no stop of the penalty knob tests more than 10% lower."
    if metrics["test"] < NEARLY_EXACT:
        return "Nearly exact: the test risk is below one in a million."
    fault = "weak" if penalty < metrics["best_penalty"] else "strong"
    better = f"{exact(metrics['best_penalty'])} would test at {figure(metrics['best_test'])}"
    return f"Too {fault} for this sample: a penalty of {better}."


def experiment() -> Experiment:
    main = N.within(5, 1000).starting_at(15), NOISE, DEGREE.within(0, 20).starting_at(12)
    knobs = (*main, PENALTY, SHOW, ESTIMATE, TARGET, replace(TEST_SET, default="open"), SEED)
    return Experiment("ridge", "Tame a high degree with a penalty", knobs, METRICS, run, ("penalty",), ("freedom",))
