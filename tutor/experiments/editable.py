"""Letting the learner edit an experiment's sample. The world applies the edits; this adds the knob and the metrics."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import nan

from tutor.core.edits import UNEDITED
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.points_knob import ON_A_CURVE, POINTS, PointsKnob
from tutor.core.view import View
from tutor.experiments.general.pairing import Situation

OF_THE_POINTS = {
    "edited": Metric("how many points are moved, flipped, added or removed"),
    "point_x": Metric("how far across the picture the point in hand is; none with no point in hand", reveals=("data",)),
    "point_y": Metric("how far up it is", reveals=("data",)),
}
# For a constant, shift = leverage · the rise of the point.
OF_A_CURVE = {
    "shift": Metric("the root-mean-square distance from the unedited fit", reveals=("fit", "leverage")),
    "leverage": Metric("how far the fit at the point in hand rises if its y rises by 1", reveals=("shift",)),
    "residual": Metric("the y of the point in hand, less the fit there", reveals=("fit", "data")),
}
OF_CLASSES = {"shift": Metric("the share of x whose class differs from the unedited fit's", reveals=("fit",))}
_UNTOUCHED = {"edited": 0, "shift": 0.0}


def editable(
    experiment: Experiment,
    situation: Callable[[Settings], Situation],
    knob: PointsKnob | None = ON_A_CURVE,
    y_unit: float = 1.0,
) -> Experiment:
    """Give an experiment the knob `points`, unless its world has none.

    `situation` says what is fitted. `y_unit` is how high the world's y of 1 is, in the picture's units.
    """
    if knob is None:
        return experiment
    declared = OF_THE_POINTS | (OF_CLASSES if knob.has_classes else OF_A_CURVE)
    untouched = {name: _UNTOUCHED.get(name, nan) for name in declared}

    def run(settings: Settings) -> Iterator[View]:
        views = (replace(view, metrics={**view.metrics, **untouched}) for view in experiment.run(settings))
        if settings.get(POINTS, UNEDITED) == UNEDITED:
            return views
        from tutor.experiments.edited_view import edited_views

        return edited_views(views, experiment, situation, settings, y_unit)

    *others, seed = experiment.knobs
    return replace(experiment, knobs=(*others, knob, seed), metrics={**experiment.metrics, **declared}, run=run)
