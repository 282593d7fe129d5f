"""The training risk over many samples, against the risk of the best predictor in the class.

Only training risks are averaged. A fit's test risk can have an infinite mean over samples, but it is never below that
of the best in the class, so that is the yardstick.
"""

from collections.abc import Iterator

import numpy as np

from tutor.experiments.parts.experiment import Experiment
from tutor.experiments.parts.growing_sample import GROWING_METRICS, KNOBS, fixed_predictor, growth, wave
from tutor.experiments.parts.pictures import cursor
from tutor.knobs import Settings
from tutor.ml.polynomial import fit_all_degrees
from tutor.ml.rounding import rounded_to_zero
from tutor.ml.world import draw_batch
from tutor.view import Array, Axis, Chart, Series, View

BATCHES, BATCH = 8, 50
SAMPLES = BATCHES * BATCH
POINTS_A_VIEW = 20_000  # fitted between one rough view and the next, unless a single batch has more
EDGES = np.linspace(0, 2, 17)  # of the histogram's bars, in units of class_best
OWN_METRICS = {
    "mean_train": f"the mean of the training risk over {SAMPLES} further samples",
    "spread": "its standard deviation over those samples",
}


def _training_risks(settings: Settings, batches: range) -> Array:
    degree = settings["degree"]
    x, errors = np.hstack([draw_batch(settings["seed"], settings["n"], BATCH, batch) for batch in batches])
    y = wave(x) + settings["noise"] * errors
    if settings["f"] == "fixed":
        return np.asarray(np.mean((fixed_predictor(degree)(x) - y) ** 2, axis=1))
    return rounded_to_zero(fit_all_degrees(x, y, degree).training_risks()[:, -1])


def _histogram(ratios: Array) -> Chart:
    """The tallest bar fills the chart. Ratios past the last bar are marked at the edge."""
    counts = np.histogram(ratios, EDGES)[0]
    heights = np.repeat(counts / max(1, counts.max()), 2)
    beyond = ratios[ratios > EDGES[-1]]
    series = (
        Series("band", "samples", np.repeat(EDGES, 2)[1:-1], np.zeros(heights.size), heights),
        cursor(1),
        Series("train", "", beyond[:1] + 1, np.zeros(beyond[:1].size)),
        Series("mark", "mean", np.array([ratios.mean()]), np.zeros(1)),
    )
    return Chart("train/class_best", Axis("ratio", 0, EDGES[-1]), Axis("samples", 0, 1, ticks=(0,)), series)


def run(settings: Settings) -> Iterator[View]:
    grown, risks = growth(settings), np.empty(0)
    at_once = max(1, POINTS_A_VIEW // (BATCH * settings["n"]))
    for first in range(0, BATCHES, at_once):
        risks = np.append(risks, _training_risks(settings, range(BATCHES)[first : first + at_once]))
        ratios = risks / grown.metrics["class_best"]
        yield View(
            grown.metrics | {"mean_train": float(risks.mean()), "spread": float(risks.std(ddof=1))},
            _histogram(ratios),
            grown.chart,
            f"Over {risks.size} samples, train averages {ratios.mean():.0%} of the lowest risk in the class.",
            grown.x,
            grown.y,
            done=risks.size / SAMPLES,
        )


def experiment() -> Experiment:
    summary, metrics = "See how the training risk varies, and flatters a fit", GROWING_METRICS | OWN_METRICS
    return Experiment("optimism", summary, KNOBS, metrics, run, ("f",), printed=("mean_train", "class_best"))
