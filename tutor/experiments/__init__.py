"""The catalogue of experiments. Each is a module with a function `experiment()` that builds it."""

from importlib import import_module
from typing import TYPE_CHECKING

from tutor.core.errors import TutorError, unknown
from tutor.core.experiment import Experiment
from tutor.experiments.plugin_guard import NEEDS_A_PLUGIN

if TYPE_CHECKING:
    from tutor.experiments.general.table_choice import TableChoice

DEFAULT = "fit"

__all__ = ["DEFAULT", "Experiment", "add_experiment", "experiment_named", "experiment_names", "on_table"]

_BY_FOLDER = {
    "general": ("fit", "validation", "learning-curve", "bias-variance", "stability"),
    "sampling": ("biased", "event", "replicate", "density"),
    "prediction": ("pattern", "guess", "slice", "salary", "classify", "losses"),
    "risk": ("empirical-risk", "optimism", "surface", "excess-split"),
    "least_squares": ("gradient", "design-matrix", "formula", "descent", "one-point"),
    "real_tables": ("penguins", "wine"),
    "generalisation": ("finite-test", "luck", "contest", "free-lunch", "spread", "refits"),
    "ensembles": ("bagging", "leftovers"),
    "occam": ("number-game",),
    "neighbours": ("neighbour-limit", "idle-features", "ball"),
    "classification": ("chance", "two-groups", "surrogates", "separable", "screening"),
    "guarantees": ("hoeffding", "winner", "union-bound", "shatter", "wave", "rademacher"),
    "networks": ("hidden-units", "stochastic-steps"),
    "regularisation": ("ridge", "double-descent", "sparsity", "challenge"),
    "likelihood": ("likelihood", "prior", "evidence"),
}
_MODULES = {
    name: f"{__name__}.{folder}.{name.replace('-', '_')}" for folder, names in _BY_FOLDER.items() for name in names
}
_ADDED: dict[str, Experiment] = {}


def experiment_names() -> list[str]:
    """List the experiments: the default, and then the rest by name."""
    return sorted([*_MODULES, *_ADDED], key=lambda name: (name != DEFAULT, name))


def experiment_named(name: str) -> Experiment:
    """Build one experiment. Only its own module is imported, so that launching doesn't pay for the rest."""
    if name in _ADDED:
        return _ADDED[name]
    if name not in _MODULES:
        raise unknown("experiment", name, experiment_names()).adding(NEEDS_A_PLUGIN)
    built: Experiment = import_module(_MODULES[name]).experiment()
    return built


def on_table(name: str, table: "TableChoice") -> Experiment:
    """Build a general experiment whose world is a table."""
    if name not in _BY_FOLDER["general"]:
        experiment_named(name)  # a misspelling has the better message
        raise TutorError(f"the experiment {name} can't use a table", "use fit, validation, learning-curve or stability")
    built: Experiment = import_module(_MODULES[name]).experiment(table)
    return built


def add_experiment(experiment: Experiment) -> None:
    """Offer a plug-in's experiment."""
    _ADDED[experiment.name] = experiment
