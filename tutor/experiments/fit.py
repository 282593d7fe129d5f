"""The default experiment: least-squares polynomials on one sample."""

from collections.abc import Iterator

from tutor.experiments.parts.coach import diagnose
from tutor.experiments.parts.experiment import DEGREE, NOISE, SEED, TARGET, Experiment, N
from tutor.experiments.parts.pictures import fit_chart, risk_chart
from tutor.experiments.parts.recipe import recipe
from tutor.experiments.parts.regression import METRICS, regression
from tutor.knobs import Settings
from tutor.view import View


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
