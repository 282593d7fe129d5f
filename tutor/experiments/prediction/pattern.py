"""A newcomer's first fit. The panel uses no word that has yet to be taught."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Chart, View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.editable import editable
from tutor.experiments.general.listing import listing
from tutor.experiments.regression import METRICS, Regression, regression, situation_of
from tutor.ml.worlds.targets import TARGET

CLOSE = 0.03  # the excess risk below which a fit looks like the truth


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    fitted = regression(settings)
    metrics = fitted.metrics(degree)
    yield View(
        metrics=metrics,
        picture=fit_chart(fitted, degree),
        risks=risks_without_floor(fitted, degree),
        coach=_coach(metrics),
        x=fitted.x,
        y=fitted.y,
    )


def risks_without_floor(fitted: Regression, degree: int) -> Chart:
    """Chart the two risks alone."""
    chart = risk_chart(fitted, degree)
    return replace(chart, series=tuple(series for series in chart.series if series.role != "floor"))


def _coach(metrics: Mapping[str, float]) -> str:
    if metrics["excess"] < CLOSE:
        return "The fit follows the truth closely."
    if metrics["approx"] > metrics["estimation"]:
        return "The fit is too stiff to follow the truth."
    return "The fit follows these dots, and they lead it away from the truth."


def experiment() -> Experiment:
    built = Experiment(
        name="pattern",
        summary="Fit a curve, and hear in plain words how it does",
        knobs=(N, NOISE, DEGREE, TARGET, SEED),
        metrics=METRICS,
        run=run,
        recipe=lambda settings: listing(situation_of(settings), settings),
    )
    return editable(built, situation_of)
