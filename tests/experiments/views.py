"""Running an experiment, and picking out a part of what it shows."""

from tutor.course.panel import plain_panel
from tutor.experiments import experiment_named


def settled(experiment, /, **change):
    """The experiment for these settings, and all of its settings. Other knobs are at their defaults."""
    if isinstance(experiment, str):
        experiment = experiment_named(experiment)
    selected = {name: change[name] for name in experiment.selectors if name in change}
    panel = plain_panel(experiment, is_lab=True)
    settings = {**panel.apply(panel.settings, selected), **change}
    return experiment.variant(settings), settings


def final(experiment, /, **change):
    """The last View of an experiment, or of the one with this name."""
    variant, settings = settled(experiment, **change)
    return variant.final(settings)


def series(chart, role):
    return next(one for one in chart.series if one.role == role)
