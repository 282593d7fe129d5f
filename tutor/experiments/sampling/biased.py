"""A sample from only part of the population, tested on the whole of it."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings, evenly
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import View
from tutor.experiments.charts import fit_chart, risk_chart, shaded_past
from tutor.experiments.regression import METRICS, regression
from tutor.ml.worlds.targets import TARGET

EDGE = evenly("edge", "the sample's x is drawn from −1 up to here; a fresh x, up to 1", 0, 0, 1, 0.1)


def run(settings: Settings) -> Iterator[View]:
    degree, edge = settings["degree"], settings["edge"]
    fitted = regression(settings, span=(-1.0, edge))
    warning = f"Biased sample: it has no x above {edge:g}, where {50 * (1 - edge):.3g}% of fresh points fall."
    view = View(
        fitted.metrics(degree),
        fit_chart(fitted, degree, shaded_past(edge, "unseen")),
        risk_chart(fitted, degree),
        warning,
        fitted.x,
        fitted.y,
    )
    yield view if edge < 1 else fitted.coached(view, degree)


def experiment() -> Experiment:
    knobs = (N, NOISE, DEGREE.starting_at(1), EDGE, TARGET, SEED)
    return Experiment("biased", "Train on part of the population", knobs, METRICS, run, featured=("edge",))
