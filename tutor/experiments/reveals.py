"""Declaring what gives a hidden value away, for experiments that add to the standard metrics and charts.

A number reveals another if that follows from it, the knobs and what else may be on screen. So of each set of numbers
that an identity ties together, one goes with any that is hidden. The sample, and a curve set beside another, are not
taken to reveal a distance that could only be guessed by eye.
"""

from collections.abc import Mapping
from dataclasses import replace

from tutor.core.experiment import Metric
from tutor.core.view import Chart, Role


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


def with_risk_identities(metrics: Mapping[str, Metric], floor: str = "") -> dict[str, Metric]:
    """Declare, among whichever of them are present, that gap = test − train and test − floor = approx + estimation.

    `floor` names the metric for the lowest risk, if there is one. Otherwise the knobs give it.
    """
    tied = dict(metrics)
    pairs = [("gap", "train"), ("excess", floor if floor in tied else "")]
    tied["test"] = replace(tied["test"], reveals_with=tuple(pair for pair in pairs if pair[0] in tied))
    if "excess" in tied:
        pairs = [("estimation", "approx"), (floor, "test")]
        tied["excess"] = replace(tied["excess"], reveals_with=tuple(pair for pair in pairs if pair[0] in tied))
    return tied
