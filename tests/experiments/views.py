"""Running an experiment, and picking out a part of what it shows."""

from tutor.experiments import experiment_named


def final(experiment, /, **settings):
    """The last View of an experiment, or of the one with this name. Other knobs are at their defaults."""
    if isinstance(experiment, str):
        experiment = experiment_named(experiment)
    return experiment.final({**experiment.defaults(), **settings})


def series(chart, role):
    return next(one for one in chart.series if one.role == role)
