"""A choice of a table's target and features, and the training and held-out rows that it gives."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.view import Array, Axis
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.term_basis import mean_square, term_basis
from tutor.ml.sample import Ingredients
from tutor.ml.streams import Purpose, stream
from tutor.tables.charts import axis_of, curve_points, risk_axis
from tutor.tables.split import PanelRows

FARTHEST = 1e100  # in standard deviations; a held-out row that lies further out is moved here


@dataclass(frozen=True)
class Columns:
    """A choice of target and features, and the axes that follow from it alone, so that no other knob moves them."""

    rows: PanelRows
    target: str
    features: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return (self.target, *self.features)

    @cached_property
    def variance(self) -> float:
        y = self.rows.column(self.target)
        return float(np.nanvar(y)) if not np.isnan(y).all() else 0.0

    @cached_property
    def x_axis(self) -> Axis | None:
        """The axis of the feature, if there is just one."""
        return axis_of(self.features[0], self.rows.column(self.features[0]), 0.02) if len(self.features) == 1 else None

    @cached_property
    def y_axis(self) -> Axis:
        return axis_of(self.target, self.rows.column(self.target), 0.1)

    @cached_property
    def risk_axis(self) -> Axis:
        some = self.rows.complete(self.names)
        some = some[:: some.size // 300 + 1]
        if some.size <= 3 * len(self.names):
            return risk_axis(self.variance, self.variance)
        y = self.rows.column(self.target)[some]
        line = term_basis(self.inputs(some).T, some.size, 1).predictions(y, 1)[1]
        return risk_axis(self.variance, float(mean_square(line - y, y)))

    @cached_property
    def gaps(self) -> tuple[int, dict[str, int]]:
        return self.rows.table.missing(self.names)

    def inputs(self, rows: Indices) -> Array:
        """Give the features of some rows, or one column of zeros if there are none."""
        return np.column_stack([self.rows.column(name)[rows] for name in self.features] or [np.zeros(rows.size)])


@dataclass(frozen=True, eq=False)
class Scaling:
    """Gives each feature mean 0 and standard deviation 1 on the training rows."""

    centre: Array
    spread: Array

    @classmethod
    def of(cls, x: Array) -> "Scaling":
        centre = np.clip(x.mean(axis=0), x.min(axis=0), x.max(axis=0))
        reach = np.abs(x - centre).max(axis=0)
        reach[reach == 0] = 1
        spread = ((x - centre) / reach).std(axis=0) * reach  # in two steps, so that no square underflows
        return cls(centre, np.where(spread > 0, spread, 1.0))

    def applied(self, x: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.asarray(np.clip((x - self.centre) / self.spread, -FARTHEST, FARTHEST))

    def undone(self, z: Array) -> Array:
        return np.asarray(self.centre + self.spread * z)


@dataclass(frozen=True, eq=False)
class RowSplit:
    """One division of the rows. The probes are the held-out rows and then, for one feature, the points of a curve."""

    training: Ingredients
    raw_x: Array  # the training rows' features, in the table's units
    copies: Indices | None
    held_raw_x: Array
    held_signal: Array
    held_errors: Array
    scaling: Scaling

    @property
    def held(self) -> int:
        return self.held_signal.size


def split_rows(columns: Columns, n: int, seed: int) -> RowSplit:
    """Take up to n rows to train on, and the rows to hold out, both scaled by the first."""
    rows = columns.rows
    train, held = rows.split(n, seed, columns.names)
    if not train.size:
        raise TutorError("too few different rows have a number in every chosen column", "choose other columns")
    x = columns.inputs(train)
    held_x = columns.inputs(held)
    y = rows.column(columns.target)
    probes = np.vstack([held_x, curve_points(columns.x_axis)[:, None]]) if columns.x_axis else held_x
    errors = stream(seed, Purpose.ROW_ERRORS).standard_normal(rows.rows.size)  # each belongs to its row, whatever n is
    scaling = Scaling.of(x)
    is_new = np.append(True, np.diff(rows.labels[train]) != 0)  # copies are neighbours in the order
    return RowSplit(
        training=Ingredients(scaling.applied(x), y[train], errors[train], scaling.applied(probes)),
        raw_x=x,
        copies=None if is_new.all() else np.cumsum(is_new) - 1,
        held_raw_x=held_x,
        held_signal=y[held],
        held_errors=errors[held],
        scaling=scaling,
    )
