"""Least squares on the bundled table of penguins."""

from dataclasses import replace

from tutor.core.experiment import Experiment
from tutor.experiments.real_tables.experiment import table_experiment
from tutor.tables.bundled.penguins import penguins


def experiment() -> Experiment:
    built = table_experiment(penguins(), "penguins", x=("flipper",))
    return replace(built, summary="Predict a penguin's mass from its measurements")
