"""Least squares on the bundled table of penguins."""

from dataclasses import replace

from tutor.data.penguins import penguins
from tutor.experiments.parts.experiment import Experiment
from tutor.experiments.parts.table import table_experiment


def experiment() -> Experiment:
    built = table_experiment(penguins(), "penguins", x=("flipper",))
    return replace(built, summary="Predict a penguin's mass from its measurements")
