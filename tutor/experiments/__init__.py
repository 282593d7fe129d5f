"""Each module here is one experiment, named after its file, and has a function `experiment()` that builds it."""

from importlib import import_module
from pathlib import Path

from tutor.errors import unknown
from tutor.experiments.parts.experiment import Experiment

DEFAULT = "fit"

__all__ = ["DEFAULT", "Experiment", "experiment_named", "experiment_names"]


def experiment_names() -> list[str]:
    names = (path.stem.replace("_", "-") for path in Path(__file__).parent.glob("[a-z]*.py"))
    return sorted(names, key=lambda name: (name != DEFAULT, name))


def experiment_named(name: str) -> Experiment:
    """Imports only this experiment, so that launching doesn't pay for the rest."""
    if name not in _NAMES:
        raise unknown("experiment", name, _NAMES)
    built: Experiment = import_module(f"{__name__}.{name.replace('-', '_')}").experiment()
    return built


_NAMES = experiment_names()
