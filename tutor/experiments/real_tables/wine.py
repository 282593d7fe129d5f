"""Fitting the red wine table, or the penguins until that is installed."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from tutor.core.experiment import Experiment
from tutor.core.view import View
from tutor.experiments import on_table
from tutor.experiments.general.table_choice import TableChoice
from tutor.tables import read_table
from tutor.tables.bundled.penguins import penguins
from tutor.tables.bundled.wine import is_installed, wine_path

SUMMARY = "Predict a red wine's quality from its chemistry"
HOW_TO_GET = "These are penguins. For wine, quit and run: python -m tutor data wine"


def experiment() -> Experiment:
    return _built(wine_path() if is_installed() else None)


@lru_cache(maxsize=1)
def _built(path: Path | None) -> Experiment:
    if path:
        return on_table("fit", TableChoice(read_table(path))).altered(name="wine", summary=SUMMARY)
    stand_in = on_table("fit", TableChoice(penguins(), x=("flipper", "bill_length", "bill_depth")))
    return stand_in.altered(name="wine", summary=SUMMARY, each_view=_saying_how_to_get_it)


def _saying_how_to_get_it(view: View) -> View:
    return replace(view, coach=HOW_TO_GET, advice="", judge=None)
