"""Ridge regression: one degree, and a penalty on the size of its coefficients."""

from collections.abc import Iterator
from dataclasses import replace
from math import nan

import numpy as np

from tutor.core.experiment import TEST_SET, Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.standard_knobs import NOISE, SEED, N
from tutor.core.view import Array, Grid, Role, Series, View
from tutor.experiments.editable import editable
from tutor.experiments.general.listing import listing
from tutor.experiments.general.pairing import Pairing
from tutor.experiments.general.panel_parts import coached, fit_metrics, risk_chart, sample_view
from tutor.experiments.general.worlds import SIMULATED
from tutor.experiments.regression import standard_metrics
from tutor.ml.evaluation.risk import final_risks, lowest
from tutor.ml.models import ridge
from tutor.ml.models.ridge import PENALTY, Ridge, RidgePath
from tutor.ml.worlds.targets import TARGET

SHOW = Switch("show", "what the picture is of", "fit", ("fit", "coefficients"))
ESTIMATE = Switch("estimate", "how the test risk is estimated from the sample", "none", ("none", "leave-one-out"))
ROWS = 7  # of the table of coefficients
PAIRING = Pairing(Ridge(), SIMULATED, SIMULATED.kind({}))
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

OF_THE_FIT = standard_metrics("train", "test", "excess") | ridge.METRICS
METRICS = OF_THE_FIT | {
    "validation": Metric("the leave-one-out estimate of the test risk"),
    "chosen": Metric("the stop of the penalty knob with the lowest validation risk", reveals=("validation",)),
    "chosen_test": Metric("the test risk at that penalty; none while it is sealed", reveals=("test",)),
    "best_penalty": Metric(
        "the stop of the penalty knob with the lowest test risk; none while that is sealed",
        reveals=("test",),
        label="best λ",
    ),
    "best_test": Metric("the test risk at best_penalty", reveals=("test", "best_penalty")),
}


def run(settings: Settings) -> Iterator[View]:
    now, is_open = PAIRING.situation(settings), settings["test_set"] == "open"
    risks = final_risks(now.model, now.world, now.n, now.sizes)
    path, _ = risks.fit_of(now.size)
    assert isinstance(path, RidgePath)
    validation = risks.sample.loss.risk(path.without_own_term(), risks.sample.y)
    is_stop = np.isin(now.sizes, PENALTY.stops)
    chosen, best = (lowest(np.where(is_stop, each, nan)) for each in (validation, risks.test))
    metrics = fit_metrics(now, risks, OF_THE_FIT) | {
        "validation": float(validation[now.here]),
        "chosen": now.sizes[chosen],
        "chosen_test": float(risks.test[chosen]) if is_open else nan,
        "best_penalty": now.sizes[best] if is_open else nan,
        "best_test": float(risks.test[best]),
    }

    view = sample_view(now, risks, metrics)
    if settings["estimate"] != "none":
        estimate = Series("validation", "validation", np.array(now.sizes), validation, shows="chosen")
        view = replace(view, risks=risk_chart(now, risks, metrics, [estimate]))
    if settings["show"] == "coefficients":
        view = replace(view, picture=_table(path.coefficients[now.here]))
    elif not is_open:
        picture = now.world.picture(path, now.here)
        view = replace(view, picture=replace(picture, series=tuple(s for s in picture.series if s.role != "truth")))
    if is_open:
        yield coached(view, now, risks)
        return
    size = f"This fit has {path.degree + 1} coefficients and {metrics['freedom']:.1f} effective degrees of freedom."
    yield replace(view, coach=path.remark(now.here) or size)


def _table(coefficients: Array) -> Grid:
    def cells(power: int) -> tuple[tuple[str, Role], ...]:
        places = 2 if abs(coefficients[power]) < 99.995 else 0
        name = {0: "1", 1: "x"}.get(power, "x" + str(power).translate(_RAISED))
        return (name.rjust(3), "ghost"), (f"{coefficients[power]:z6.{places}f}", "fit")

    powers = range(coefficients.size)
    rows = (tuple(cell for power in powers[row::ROWS] for cell in cells(power)) for row in powers[:ROWS])
    return Grid("the coefficient of each power", tuple(rows))


def experiment() -> Experiment:
    n, test_set = N.within(5, 1000).starting_at(15), replace(TEST_SET, default="open")
    built = Experiment(
        name="ridge",
        summary=Ridge.summary,
        knobs=(n, NOISE, *Ridge.knobs, PENALTY, SHOW, ESTIMATE, TARGET, test_set, SEED),
        metrics=METRICS,
        run=run,
        featured=("penalty",),
        printed=("freedom",),
        recipe=lambda settings: listing(PAIRING.situation(settings), settings),
    )
    return editable(built, PAIRING.situation)
