"""Any table as an experiment."""

from dataclasses import replace

import numpy as np

from tutor.data import Table
from tutor.data.table import counted
from tutor.errors import TutorError
from tutor.experiments.parts.experiment import DEGREE, NOISE, SEED, Experiment, N
from tutor.experiments.parts.table_fitting import TOP_DEGREE
from tutor.experiments.parts.table_panel import Panel
from tutor.experiments.parts.table_sample import MAX_TEST, most_to_train, panel_rows
from tutor.knobs import Dial, Subset, Switch

MAX_TERMS = 400
MAX_BASIS = 2_500_000  # rows × terms, which lowers MAX_TERMS on a long table

METRICS = {
    "train": "the training risk: mean squared error on the n training rows, in the target's units squared",
    "test": "the test risk, estimated on the held-out rows",
    "gap": "test − train",
    "terms": "the number of terms, with the intercept and every interaction",
    "dependent": "terms that on the training rows are combinations of earlier ones, and are left out",
    "rows": "the rows trained on: n, unless missing cells leave fewer",
    "held_out": "the rows tested on",
    "dropped": "rows of the table that lack a number in a chosen column",
    "best_degree": "the degree with the lowest held-out risk",
    "best_test": "the held-out risk at best_degree",
}


def table_experiment(table: Table, name: str = "table", x: tuple[str, ...] = ()) -> Experiment:
    """It starts as a linear fit of the default target to `x`, or to every other column, on all the rows allowed."""
    target, others = table.choose()
    rows = panel_rows(table)
    # No choice of a target and a feature has more rows than the second fullest column.
    usable = sorted(int(np.count_nonzero(~np.isnan(rows.column(column)))) for column in table.names)[-2]
    most = most_to_train(usable)
    if most < 2:
        cause = f"only {counted(usable, 'row')} can be used, and the panel needs some to train on and to test"
        raise TutorError(cause, "give it at least 3", table.place)
    max_terms = min(MAX_TERMS, MAX_BASIS // (most + min(usable - most, MAX_TEST)))
    chosen = x or others[: max_terms - 1]
    subsets = tuple(dict.fromkeys([chosen, *((column,) for column in others), others]))
    knobs = (
        Dial(
            "n",
            "the rows to train on, if there are so many without gaps",
            most,
            (*(size for size in N.stops if size < most), most),
        ),
        replace(NOISE, meaning="errors added to the target, in standard deviations of the target", default=0.0),
        replace(DEGREE, meaning="the most features multiplied in one term", default=1, stops=range(TOP_DEGREE + 1)),
        Switch("y", "the target: the column to predict", target, table.names),
        Subset("x", "the features: the columns to predict it from", chosen, subsets, table.names),
        SEED,
    )
    summary = "Fit your table by least squares"
    printed = ("rows", "terms") if table.missing(table.names)[0] else ("terms",)  # gaps can leave fewer rows than n
    return Experiment(name, summary, knobs, METRICS, Panel(rows, max_terms).run, ("y", "x"), printed)
