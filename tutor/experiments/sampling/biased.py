"""A sample from only part of the population, tested on the whole of it."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings, evenly
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import View
from tutor.experiments.charts import fit_chart, risk_chart, shaded_past
from tutor.experiments.editable import editable
from tutor.experiments.regression import METRICS, Regression, regression, regression_risks
from tutor.ml.worlds.targets import TARGET

EDGE = evenly("edge", "the sample's x is drawn from −1 up to here; a fresh x, up to 1", 0, 0, 1, 0.1)


def run(settings: Settings) -> Iterator[View]:
    degree, edge = settings["degree"], settings["edge"]
    fitted = _fitted(settings)
    lack = "it has no x" if fitted.x.max() <= edge else "only your edits lie"
    warning = f"Biased sample: {lack} above {edge:g}, where {50 * (1 - edge):.3g}% of fresh points fall."
    view = View(
        fitted.metrics(degree),
        fit_chart(fitted, degree, shaded_past(edge, "unseen")),
        risk_chart(fitted, degree),
        warning,
        fitted.x,
        fitted.y,
    )
    yield view if edge < 1 else fitted.coached(view, degree)


def run_for_risks(settings: Settings) -> Iterator[View]:
    return regression_risks(settings, span=(-1.0, settings["edge"]))


def _fitted(settings: Settings) -> Regression:
    return regression(settings, span=(-1.0, settings["edge"]))


def experiment() -> Experiment:
    knobs = (N, NOISE, DEGREE.starting_at(1), EDGE, TARGET, SEED)
    built = Experiment(
        "biased",
        "Train on part of the population",
        knobs,
        METRICS,
        run,
        featured=("edge",),
        run_for_risks=run_for_risks,
    )
    return editable(built, lambda settings: _fitted(settings).situation(settings["degree"]))
