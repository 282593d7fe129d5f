"""Least squares on the red wine table, or on the penguins until that is installed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.view import View
from tutor.experiments.real_tables.experiment import table_experiment
from tutor.tables import Table, read_table
from tutor.tables.bundled.penguins import penguins
from tutor.tables.bundled.wine import is_installed, wine_path

SUMMARY = "Predict a red wine's quality from its chemistry"
HOW_TO_GET = "These are penguins. For wine, quit and run: python -m tutor data wine"


@lru_cache(maxsize=1)
def _wine(path: Path) -> Table:
    return read_table(path)


def experiment() -> Experiment:
    if is_installed():
        return replace(table_experiment(_wine(wine_path()), "wine"), summary=SUMMARY)
    stand_in = table_experiment(penguins(), "wine", x=("flipper", "bill_length", "bill_depth"))

    def run(settings: Settings) -> Iterator[View]:
        return (replace(view, coach=HOW_TO_GET) for view in stand_in.run(settings))

    return replace(stand_in, summary=SUMMARY, run=run)
