"""The training risk over many samples, against the risk of the best predictor in the class.

Only training risks are averaged. A fit's test risk can have an infinite mean over samples, but it is never below that
of the best in the class, so that is the yardstick.
"""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.gradual import gradually
from tutor.core.knobs import Settings
from tutor.core.plots import cursor
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.batches import BATCH, batches_a_view
from tutor.experiments.risk.growing_sample import (
    GROWING_METRICS,
    KNOBS,
    fixed_predictor,
    growing_sample,
    sample_picture,
    wave,
)
from tutor.ml.numerics.arnoldi import fit_all_degrees
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.line import draw_batch

BATCHES = 8
SAMPLES = BATCHES * BATCH
EDGES = np.linspace(0, 2, 17)  # of the histogram's bars, in units of class_best
OWN_METRICS = {
    "mean_train": Metric(f"the mean of the training risk over {SAMPLES} further samples", reveals=("class_best",)),
    # The histogram goes with spread, and it balances on the mean.
    "spread": Metric("its standard deviation over those samples", reveals=("mean_train",)),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    sample = growing_sample(settings)
    one_sample = sample_picture(sample, settings)
    count = batches_a_view(n)
    first_batches = range(0, BATCHES, count)
    given = (count, n, settings["noise"], settings["degree"], settings["f"], settings["seed"])
    for pieces in gradually(_training_risks, first_batches, *given, stride=1):
        risks = np.concatenate(list(pieces.values()))
        ratios = risks / sample.metrics["class_best"]
        yield View(
            metrics=sample.metrics | {"mean_train": float(risks.mean()), "spread": float(risks.std(ddof=1))},
            picture=_histogram(ratios),
            stand_in=one_sample,
            risks=sample.chart,
            coach=f"Over {risks.size} samples, train averages {ratios.mean():.0%} of the lowest risk in the class.",
            x=sample.x,
            y=sample.y,
            done=risks.size / SAMPLES,
        )


def _training_risks(first: int, count: int, n: int, noise: float, degree: int, predictor: str, seed: int) -> Array:
    """Give the training risks of up to `count` batches from `first` on, which are quicker fitted together."""
    batches = range(first, min(first + count, BATCHES))
    x, errors = np.hstack([draw_batch(seed, n, BATCH, batch) for batch in batches])
    y = wave(x) + noise * errors
    if predictor == "fixed":
        return np.asarray(np.mean((fixed_predictor(degree)(x) - y) ** 2, axis=1))
    return rounded_to_zero(fit_all_degrees(x, y, degree).training_risks()[:, -1])


def _histogram(ratios: Array) -> Chart:
    """Draw the ratios as bars, the tallest filling the chart. If any is past the last bar, the edge gets a mark."""
    counts, _ = np.histogram(ratios, EDGES)
    heights = counts / max(1, int(counts.max()))
    corners = np.repeat(EDGES, 2)[1:-1]
    off_chart = ratios[ratios > EDGES[-1]][:1] + 1
    series = (
        Series("band", "samples", corners, y=np.zeros(corners.size), top=np.repeat(heights, 2), shows="spread"),
        cursor(1),
        Series("train", "", off_chart, np.zeros(off_chart.size), shows="spread"),
        Series("mark", "mean", np.array([ratios.mean()]), np.zeros(1), shows="mean_train"),
    )
    return Chart("train / class best", Axis("ratio", 0, EDGES[-1]), Axis("samples", 0, 1, ticks=(0,)), series)


def experiment() -> Experiment:
    return Experiment(
        name="optimism",
        summary="See how the training risk varies, and flatters a fit",
        knobs=KNOBS,
        metrics=GROWING_METRICS | OWN_METRICS,
        run=run,
        featured=("f",),
        printed=("mean_train", "class_best"),
    )
