"""The rule with the fewest mistakes on labels that can be flipped by hand, and how many labellings its class has."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.numbers import figure, rough_if_long
from tutor.core.plots import cursor
from tutor.core.text import counted
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.guarantees.common import DELTA
from tutor.experiments.prediction import classify
from tutor.ml.topics.bounds import vc_gap_bound
from tutor.ml.topics.capacity import label_changes, labelling_count, sauer_bound, vc_dimension

MOST_COUNTED = 100  # points, on the chart of counts
SHOW = Switch("show", "the sample and its fit, or the number of labellings along n", "rule", ("rule", "count"))
POINTS_AXIS = Axis("points", 1, MOST_COUNTED, log=True)
COUNT_AXIS = Axis("labellings", 1, 1e7, log=True, is_fixed=True)
OWN_METRICS = {
    "size": Metric("the number of points, after any edits"),
    "changes": Metric("how often the label changes from left to right", reveals=("data",)),
    "labellings": Metric("how many labellings of the points the class can make"),
    "sauer": Metric("the most that any class of the same VC dimension could make", label="Sauer"),
    "bound": Metric("what all gaps stay within by the VC bound, but for a chance of δ", label="VC bound"),
}


def run(settings: Settings) -> Iterator[View]:
    for view in classify.experiment().run(settings):
        yield _with_counts(view, settings)


def _with_counts(view: View, settings: Settings) -> View:
    size = view.y.size
    cuts = settings["degree"]
    changes = label_changes(view.x, view.y)
    metrics = {
        "size": size,
        "changes": changes,
        "labellings": rough_if_long(labelling_count(size, cuts)),
        "sauer": rough_if_long(sauer_bound(size, vc_dimension(cuts))),
        "bound": vc_gap_bound(size, vc_dimension(cuts), settings["delta"]),
    }
    picture = view.picture
    outcome = "can" if changes <= cuts else "can't"
    coach = f"The labels change {counted(changes, 'time')}, so {counted(cuts, 'cut')} {outcome} fit them all."
    if settings["show"] == "count":
        picture = _counts(size, cuts)
        made = figure(metrics["labellings"], 3)
        coach = f"With {counted(cuts, 'cut')}, the class makes {made} of the 2ⁿ labellings of these points."
    elif isinstance(picture, Chart):
        # The labels are the learner's to choose, so the truth and the unedited fit would only distract.
        picture = replace(picture, series=tuple(one for one in picture.series if one.role not in ("truth", "ghost")))
    return replace(view, metrics={**view.metrics, **metrics}, picture=picture, coach=coach, advice="", judge=None)


def _counts(size: int, cuts: int) -> Chart:
    sizes = range(1, MOST_COUNTED + 1)
    along = np.array(sizes, dtype=float)
    made = np.array([labelling_count(n, cuts) for n in sizes], dtype=float)
    most = np.array([sauer_bound(n, vc_dimension(cuts)) for n in sizes], dtype=float)
    series = (
        Series("truth", "all 2ⁿ", along, _on_chart(2**along)),
        Series("rival", "Sauer", along, _on_chart(most), shows="sauer"),
        Series("fit", "class", along, _on_chart(made), shows="labellings"),
        cursor(size),
    )
    return Chart("", POINTS_AXIS, COUNT_AXIS, series)


def _on_chart(counts: Array) -> Array:
    """End a curve where it leaves the chart, so that arrows don't fill the top row."""
    return np.where(counts <= COUNT_AXIS.high, counts, np.nan)


@cache
def experiment() -> Experiment:
    """Give `classify` the counts that measure its class."""
    plain = classify.experiment()
    *others, seed = plain.knobs
    return replace(
        plain,
        name="shatter",
        summary="Flip labels until no rule with so many cuts can fit them",
        knobs=(*others, DELTA, SHOW, seed),
        metrics={**plain.metrics, **OWN_METRICS},
        run=run,
        featured=("show",),
        printed=("labellings", "sauer"),
    )
