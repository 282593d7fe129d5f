"""The default experiment: least-squares polynomials on one sample."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.coach import diagnose
from tutor.experiments.listing import recipe
from tutor.experiments.regression import METRICS, regression
from tutor.ml.worlds.targets import TARGET


def run(settings: Settings) -> Iterator[View]:
    fitted, degree = regression(settings), settings["degree"]
    yield View(
        fitted.metrics(degree),
        fit_chart(fitted, degree),
        risk_chart(fitted, degree),
        diagnose(fitted, degree),
        fitted.x,
        fitted.y,
    )


def experiment() -> Experiment:
    knobs = (N, NOISE, DEGREE, TARGET, SEED)
    return Experiment("fit", "Fit a polynomial by least squares", knobs, METRICS, run, recipe=recipe)
