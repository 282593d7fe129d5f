"""The training risk over many samples, against the risk of the best predictor in the class.

Only training risks are averaged. A fit's test risk can have an infinite mean over samples, but it is never below that
of the best in the class, so that is the yardstick.
"""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.plots import cursor
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.batches import BATCH, batches_a_view
from tutor.experiments.gradual import gradually
from tutor.experiments.risk.growing_sample import GROWING_METRICS, KNOBS, fixed_predictor, growth, wave
from tutor.ml.numerics.arnoldi import fit_all_degrees
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.line import draw_batch

BATCHES = 8
SAMPLES = BATCHES * BATCH
EDGES = np.linspace(0, 2, 17)  # of the histogram's bars, in units of class_best
OWN_METRICS = {
    "mean_train": Metric(f"the mean of the training risk over {SAMPLES} further samples"),
    "spread": Metric("its standard deviation over those samples"),
}


def _training_risks(first: int, count: int, n: int, noise: float, degree: int, f: str, seed: int) -> Array:
    """Of up to `count` batches from `first` on, which are quicker fitted together."""
    x, errors = np.hstack([draw_batch(seed, n, BATCH, batch) for batch in range(BATCHES)[first : first + count]])
    y = wave(x) + noise * errors
    if f == "fixed":
        return np.asarray(np.mean((fixed_predictor(degree)(x) - y) ** 2, axis=1))
    return rounded_to_zero(fit_all_degrees(x, y, degree).training_risks()[:, -1])


def _histogram(ratios: Array) -> Chart:
    """The tallest bar fills the chart. Ratios past the last bar are marked at the edge."""
    counts = np.histogram(ratios, EDGES)[0]
    heights = np.repeat(counts / max(1, int(counts.max())), 2)
    beyond = ratios[ratios > EDGES[-1]]
    series = (
        Series("band", "samples", np.repeat(EDGES, 2)[1:-1], np.zeros(heights.size), heights),
        cursor(1),
        Series("train", "", beyond[:1] + 1, np.zeros(beyond[:1].size)),
        Series("mark", "mean", np.array([ratios.mean()]), np.zeros(1)),
    )
    return Chart("train/class_best", Axis("ratio", 0, EDGES[-1]), Axis("samples", 0, 1, ticks=(0,)), series)


def run(settings: Settings) -> Iterator[View]:
    grown, count = growth(settings), batches_a_view(settings["n"])
    given = (settings[name] for name in ("n", "noise", "degree", "f", "seed"))
    for pieces in gradually(_training_risks, range(0, BATCHES, count), count, *given):
        risks = np.concatenate([*pieces.values()])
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
