"""Boosting, with the residuals that its rounds have left and the stump that the next round fits to them."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings, Switch
from tutor.core.standard_knobs import NOISE, SEED
from tutor.core.view import Axis, Chart, Series, View
from tutor.experiments.ensembles.on_a_curve import FEW_POINTS, OnACurve
from tutor.experiments.general.pairing import Situation
from tutor.ml.evaluation.risk import sample_of
from tutor.ml.models.boosting import RATE, Boosting
from tutor.ml.worlds.line import GRID, X_AXIS
from tutor.ml.worlds.targets import TARGET

FITS = OnACurve(Boosting())
SHOW = Switch("show", "what the picture shows", "residuals", ("residuals", "fit"))
RESIDUAL_AXIS = Axis("y − fit", -1.5, 1.5, is_fixed=True)  # so that they are seen to shrink


def run(settings: Settings) -> Iterator[View]:
    now = FITS.situation(settings)
    if settings["show"] == "fit":
        return FITS.views(now)
    picture = _residuals(now)
    return (replace(view, picture=picture) for view in FITS.views(now))


def _residuals(now: Situation) -> Chart:
    sample = sample_of(now.world, now.n)
    residuals = sample.y - now.model.fit(sample, now.size)(sample.x)
    whole_stump = Boosting({"rate": 1.0}).fit(sample.with_points(sample.x, residuals), 1)
    series = (
        Series("data", "residuals", sample.x[:, 0], residuals),
        Series("rival", "next stump", GRID, whole_stump(GRID[:, None])),
    )
    return Chart("", X_AXIS, RESIDUAL_AXIS, series)


def experiment() -> Experiment:
    return Experiment(
        name="leftovers",
        summary="Boost: fit each stump to what the others left",
        knobs=(FEW_POINTS, NOISE, Boosting.size, RATE, SHOW, TARGET, SEED),
        metrics=FITS.metrics,
        run=run,
        featured=("rate", "show"),
    )
