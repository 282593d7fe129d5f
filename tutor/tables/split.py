"""A table's rows, split for the panel: up to three quarters to train on, and the rest held out."""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices, label_repeats, shuffle_together, split
from tutor.ml.streams import Purpose, stream
from tutor.tables.table import Table

MAX_TRAIN = 10_000
MAX_TEST = 2_500
MAX_ROWS = 25_000  # of a longer table the panel uses a fixed random part, so that no key waits for all of it


@dataclass(frozen=True, eq=False)
class PanelRows:
    """The rows of a table that the panel uses."""

    table: Table
    rows: Indices
    labels: Indices  # shared by copies of a row

    @classmethod
    def of(cls, table: Table) -> "PanelRows":
        rows = np.arange(table.lines.size)
        if rows.size > MAX_ROWS:
            rows = np.sort(stream(0, Purpose.PANEL_ROWS).choice(rows.size, MAX_ROWS, replace=False))
        return cls(table, rows, label_repeats([table.columns[name][rows] for name in table.names]))

    def column(self, name: str) -> Array:
        return self.table.columns[name][self.rows]

    def complete(self, names: tuple[str, ...]) -> Indices:
        """Find the rows that have a number in each of these columns."""
        return np.flatnonzero(~np.any([np.isnan(self.column(name)) for name in names], axis=0))

    def split(self, n: int, seed: int, names: tuple[str, ...]) -> tuple[Indices, Indices]:
        """Choose up to n rows to train on, and the rows to hold out.

        Neither n nor, where no cell is missing, the choice of columns changes the order or the held-out rows.
        """
        order = shuffle_together(self.labels, seed)
        order = order[np.isin(order, self.complete(names), kind="table")]
        train, test = split(order, self.labels, most_to_train(order.size))
        if train.size and not test.size:  # one much repeated row filled the last quarter
            is_last = self.labels[order] == self.labels[order[-1]]
            train, test = order[~is_last], order[is_last]
        return train[:n], test[:MAX_TEST]


def most_to_train(rows: int) -> int:
    return min(3 * rows // 4, MAX_TRAIN)
