"""Fitting the bundled table of penguins."""

from functools import cache

from tutor.core.experiment import Experiment
from tutor.experiments import on_table
from tutor.experiments.general.table_choice import TableChoice
from tutor.tables.bundled.penguins import penguins


@cache
def experiment() -> Experiment:
    built = on_table("fit", TableChoice(penguins(), x=("flipper",)))
    return built.altered(name="penguins", summary="Predict a penguin's mass from its measurements")
