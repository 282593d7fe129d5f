"""The catalogue of experiments. Each is a module with a function `experiment()` that builds it."""

from importlib import import_module

from tutor.core.errors import unknown
from tutor.core.experiment import Experiment

DEFAULT = "fit"

__all__ = ["DEFAULT", "Experiment", "experiment_named", "experiment_names"]

_BY_FOLDER = {
    "general": ("fit", "validation", "learning-curve", "bias-variance", "stability"),
    "sampling": ("biased", "event", "replicate", "density"),
    "prediction": ("guess", "slice", "salary", "classify", "losses"),
    "risk": ("empirical-risk", "optimism", "surface", "excess-split"),
    "least_squares": ("gradient", "design-matrix", "formula", "descent", "one-point"),
    "real_tables": ("penguins", "wine"),
    "generalisation": ("finite-test", "luck", "contest", "free-lunch", "spread", "refits"),
    "occam": ("number-game",),
    "regularisation": ("ridge", "double-descent", "challenge"),
}
_MODULES = {
    name: f"{__name__}.{folder}.{name.replace('-', '_')}" for folder, names in _BY_FOLDER.items() for name in names
}


def experiment_names() -> list[str]:
    """List the experiments: the default, and then the rest by name."""
    return sorted(_MODULES, key=lambda name: (name != DEFAULT, name))


def experiment_named(name: str) -> Experiment:
    """Build one experiment. Only its own module is imported, so that launching doesn't pay for the rest."""
    if name not in _MODULES:
        raise unknown("experiment", name, experiment_names())
    built: Experiment = import_module(_MODULES[name]).experiment()
    return built
