"""Any table as an experiment."""

from dataclasses import replace

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Subset, Switch
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.text import counted
from tutor.experiments.real_tables.fitting import TOP_DEGREE
from tutor.experiments.real_tables.panel import Panel
from tutor.experiments.real_tables.sample import MAX_TEST, most_to_train, panel_rows
from tutor.tables import Table

MAX_TERMS = 400
MAX_BASIS = 2_500_000  # rows × terms, which lowers MAX_TERMS on a long table

METRICS = {
    "train": Metric("the training risk: mean squared error on the n training rows, in the target's units squared"),
    "test": Metric("the test risk, estimated on the held-out rows"),
    "gap": Metric("test − train", reveals=("test",)),
    "terms": Metric("the number of terms, with the intercept and every interaction"),
    "dependent": Metric("terms that on the training rows are combinations of earlier ones, and are left out"),
    "rows": Metric("the rows trained on: n, unless missing cells leave fewer"),
    "held_out": Metric("the rows tested on"),
    "dropped": Metric("rows of the table that lack a number in a chosen column"),
    "best_degree": Metric("the degree with the lowest held-out risk", reveals=("test",)),
    "best_test": Metric("the held-out risk at best_degree", reveals=("test",)),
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
