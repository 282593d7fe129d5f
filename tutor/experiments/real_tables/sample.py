"""A table's rows, split for the panel: up to three quarters to train on, and the rest held out."""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices, label_repeats, shuffle_together, split
from tutor.ml.streams import Purpose, stream
from tutor.tables import Table

MAX_TRAIN = 10_000
MAX_TEST = 2_500
MAX_ROWS = 25_000  # of a longer table the panel uses a fixed random part, so that no key waits for all of it


@dataclass(frozen=True, eq=False)
class Sample:
    """The n training rows, and then the held-out ones."""

    n: int
    x: Array  # (features, rows)
    y: Array
    errors: Array  # standard normal; each belongs to its row, whatever n is


@dataclass(frozen=True, eq=False)
class Rows:
    table: Table
    rows: Indices  # those that the panel uses
    labels: Indices

    def column(self, name: str) -> Array:
        return self.table.columns[name][self.rows]

    def complete(self, names: tuple[str, ...]) -> Indices:
        return np.flatnonzero(~np.any([np.isnan(self.column(name)) for name in names], axis=0))

    def sample(self, n: int, seed: int, target: str, features: tuple[str, ...]) -> Sample:
        """Neither n nor, where no cell is missing, the choice of columns changes the order or the held-out rows."""
        order = shuffle_together(self.labels, seed)
        order = order[np.isin(order, self.complete((target, *features)), kind="table")]
        train, test = split(order, self.labels, most_to_train(order.size))
        if train.size and not test.size:  # one much repeated row filled the last quarter
            last = self.labels[order] == self.labels[order[-1]]
            train, test = order[~last], order[last]
        chosen = np.concatenate([train[:n], test[:MAX_TEST]])
        x = np.array([self.column(name)[chosen] for name in features]).reshape(len(features), chosen.size)
        errors = stream(seed, Purpose.ROW_ERRORS).standard_normal(self.rows.size)[chosen]
        return Sample(min(n, train.size), x, self.column(target)[chosen], errors)


def most_to_train(rows: int) -> int:
    return min(3 * rows // 4, MAX_TRAIN)


def panel_rows(table: Table) -> Rows:
    rows = np.arange(table.lines.size)
    if rows.size > MAX_ROWS:
        rows = np.sort(stream(0, Purpose.PANEL_ROWS).choice(rows.size, MAX_ROWS, replace=False))
    return Rows(table, rows, label_repeats([table.columns[name][rows] for name in table.names]))
