"""The likeliest polynomial, under errors that are assumed to be normal or Laplace and may really be neither."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch
from tutor.core.points_knob import changes_of
from tutor.core.standard_knobs import NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.editable import editable
from tutor.experiments.general.pairing import Situation
from tutor.experiments.general.panel_parts import fit_metrics, sample_view
from tutor.experiments.regression import POLYNOMIAL, standard_metrics
from tutor.experiments.reveals import also_revealing
from tutor.ml.evaluation.risk import final_risks
from tutor.ml.topics.likelihood import SHAPES, LeastAbsolute, TailedWorld, likeliest_width, log_densities
from tutor.ml.worlds.line import GRID
from tutor.ml.worlds.targets import TARGET, target_named

DEGREE = LeastAbsolute.size
WIDTHS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0)
ON_THE_FIT = 1e-6  # a smaller residual is rounding error
FAR = 3  # widths
REACH = FAR * 11 / 7  # of the chart of residuals, whose middle 7 bins of 11 then end at ±FAR
DENSITY_REACH = 2.6  # further out, the line would only cover the bars of far points
BIN_EDGES = np.linspace(-REACH, REACH, 12)  # so few that plain mode lists every bin
KNOBS = (
    N.within(2, 1000),
    NOISE,
    DEGREE,
    Dial("width", "w, the standard deviation that the errors are assumed to have", 0.3, WIDTHS, label="width w"),
    Switch("assume", "the shape that the errors are assumed to have", "normal", ("normal", "laplace")),
    Switch(
        "errors",
        "their real shape; one wild error in ten is ten times as large, and a mystery is normal or wild",
        "normal",
        SHAPES,
    ),
    Switch("show", "the fit, with or without a band of ±w, or its residuals", "band", ("band", "fit", "residuals")),
    TARGET,
    SEED,
)
OF_THE_FIT = standard_metrics("train", "test", "excess")
METRICS = also_revealing(OF_THE_FIT, train=("best_width",)) | {
    "log_likelihood": Metric(
        "the log of the density that the fit and the assumed errors give to the sample's y", reveals=("train",)
    ),
    "far": Metric(f"how many residuals are over {FAR} widths in size"),
    "best_width": Metric("the width under which the fit's residuals are likeliest", reveals=("train",)),
}


def situation(settings: Settings) -> Situation:
    target = target_named(settings["target"], settings["seed"])
    world = TailedWorld(
        target, settings["noise"], settings["seed"], edits=changes_of(settings), shape=settings["errors"]
    )
    model = POLYNOMIAL if settings["assume"] == "normal" else LeastAbsolute()
    return Situation(
        model=model, world=world, n=settings["n"], knob=DEGREE, size=settings["degree"], sizes=tuple(DEGREE.stops)
    )


def run(settings: Settings) -> Iterator[View]:
    now = situation(settings)
    risks = final_risks(now.model, now.world, now.n, now.sizes)
    path, index = risks.fit_of(now.size)
    width = settings["width"]
    assumed = settings["assume"]
    residuals = risks.sample.y - path.at_sample()[index]
    metrics = fit_metrics(now, risks, OF_THE_FIT) | {
        "log_likelihood": float(log_densities(residuals, assumed, width).sum()),
        "far": int(np.count_nonzero(np.abs(residuals) > FAR * width)),
        "best_width": likeliest_width(residuals, assumed),
    }

    picture = now.world.picture(path, index)
    if settings["show"] == "band":
        fit = path.at_probes[index]
        band = Series("band", "±w", GRID, fit - width, fit + width, shows="fit")
        picture = replace(picture, series=(*picture.series, band))
    elif settings["show"] == "residuals":
        picture = _histogram(residuals / width, assumed)
    yield replace(sample_view(now, risks, metrics), picture=picture, coach=_coach(residuals, assumed, width))


def _histogram(residuals: Array, assumed: str) -> Chart:
    """Chart residuals, given in widths, under the assumed density. Those beyond the frame count in the end bins."""
    heights, _ = np.histogram(residuals.clip(-REACH, REACH), BIN_EDGES, density=True)
    corners = np.repeat(BIN_EDGES, 2)[1:-1]
    bars = Series("band", "residuals", corners, np.zeros(corners.size), np.repeat(heights, 2))
    places = DENSITY_REACH * GRID
    density = Series("rival", assumed, places, np.exp(log_densities(places, assumed, 1)))
    return Chart("density", Axis("r/w", -REACH, REACH), Axis("density", 0, 1, is_fixed=True), (bars, density))


def _coach(residuals: Array, assumed: str, width: float) -> str:
    if np.abs(residuals).max() < ON_THE_FIT:
        return "The fit passes through every point, whatever is assumed of the errors."
    if assumed == "normal":
        near = np.mean(np.abs(residuals) <= width)
        return f"{near:.0%} of the points are within w of the fit, where a bell expects 68%."
    return "This fit has the least absolute loss. Train and test are still squared errors."


def experiment() -> Experiment:
    built = Experiment(
        name="likelihood",
        summary="Assume a shape for the noise, and fit the likeliest curve",
        knobs=KNOBS,
        metrics=METRICS,
        run=run,
        featured=("width", "assume"),
        printed=("log_likelihood",),
    )
    return editable(built, situation)
