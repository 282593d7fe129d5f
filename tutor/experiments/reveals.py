"""Declaring what gives a hidden value away, for experiments that add to the standard metrics and charts.

A number reveals another if that follows from it, the knobs and what else may be on screen. So of each set of numbers
that an identity ties together, one goes with any that is hidden. The sample, and a curve set beside another, are not
taken to reveal a distance that could only be guessed by eye.
"""

from collections.abc import Mapping
from dataclasses import replace

from tutor.core.experiment import Metric
from tutor.core.view import Chart, Role
from tutor.experiments.regression import METRICS


def also_revealing(metrics: Mapping[str, Metric], **revealed: tuple[str, ...]) -> dict[str, Metric]:
    """Copy some metrics, adding to what each named one reveals."""
    extended = dict(metrics)
    for name, more in revealed.items():
        extended[name] = replace(metrics[name], reveals=(*metrics[name].reveals, *more))
    return extended


def showing(chart: Chart, role: Role, metric: str) -> Chart:
    """Copy a chart, marking the series of one role as drawing a metric."""
    series = tuple(replace(one, shows=metric) if one.role == role else one for one in chart.series)
    return replace(chart, series=series)


# gap = test − train, and test − noise² = excess = approx + estimation.
FIT_METRICS = also_revealing(METRICS, test=("gap", "excess"), excess=("estimation",))
