"""A table as a world: its samples are rows, and its test risk is measured on rows that are held out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from tutor.core.cache import cached
from tutor.core.errors import TutorError
from tutor.core.experiment import Metric
from tutor.core.knobs import Dial
from tutor.core.standard_knobs import NOISE, SEED, N
from tutor.core.text import counted, naming
from tutor.core.view import Array, Axis, Chart, Series
from tutor.ml.loss import SQUARED
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.term_basis import mean_square, term_basis
from tutor.ml.path import Predictor, SizePath
from tutor.ml.sample import Flags, Ingredients, Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.world import Estimate, Population, World
from tutor.ml.worlds.line import overlaid
from tutor.tables.charts import axis_of, curve_points, data_and_fit, predicted_against_actual, risk_axis
from tutor.tables.split import PanelRows, most_to_train

METRICS = {
    "train": Metric("the training risk: mean squared error on the n training rows, in the target's units squared"),
    "test": Metric("the test risk, estimated on the held-out rows"),
    "rows": Metric("the rows trained on: n, unless missing cells leave fewer"),
    "held_out": Metric("the rows tested on"),
    "dropped": Metric("rows of the table that lack a number in a chosen column"),
}
FARTHEST = 1e100  # in standard deviations; a held-out row that lies further out is moved here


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
class Split:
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


@dataclass(frozen=True, eq=False)
class TableSample(Sample):
    """A sample that knows the split that it came from."""

    split: Split = field(kw_only=True)

    @property
    def held_y(self) -> Array:
        return self.split.held_signal + self.noise * self.split.held_errors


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


@dataclass(frozen=True)
class TableWorld(World):
    """Models see standardised features. The noise adds errors to the target, in its standard deviations."""

    columns: Columns
    noise: float
    seed: int

    loss = SQUARED
    test_note = "held out"
    noise_knob = replace(NOISE, meaning="errors added to the target, in standard deviations of the target", default=0.0)
    metrics = METRICS
    floor = 0.0

    @property
    def n_knob(self) -> Dial:
        most = most_to_train(usable_rows(self.columns.rows))
        stops = (*(size for size in N.stops if size < most), most)
        return Dial("n", "the rows to train on, if there are so many without gaps", most, stops)

    @property
    def printed(self) -> tuple[str, ...]:
        table = self.columns.rows.table
        return ("rows", "terms") if table.missing(table.names)[0] else ("terms",)  # gaps can leave fewer rows than n

    @property
    def risk_axis(self) -> Axis:
        return self.columns.risk_axis

    def sample(self, n: int, repeat: int = 0) -> Sample:
        make = _kept_split if repeat == 0 else _split
        split = make(self.columns, n, self.seed + repeat * len(SEED.stops))
        parts, noise = split.training, self.noise * self.columns.variance**0.5
        return TableSample(
            parts.x,
            parts.signal + noise * parts.errors,
            probes=parts.probes,
            ingredients=parts if repeat == 0 else None,
            noise=noise,
            names=self.columns.features,
            copies=split.copies,
            split=split,
        )

    def fresh(self, sample: Sample, count: int) -> Sample:
        own = _own(sample)
        return sample.with_points(own.split.training.probes[: own.split.held][:count], own.held_y[:count])

    def above_floor(self, path: SizePath) -> Estimate:
        y = _own(path.sample).held_y
        predictions = path.at_probes[:, : y.size]
        risks = mean_square(predictions - y, np.concatenate([path.sample.y, y]))
        return Estimate.exactly(np.where(np.isnan(predictions).all(axis=1), np.nan, risks))

    def population(self, path: SizePath) -> Population:
        split = _own(path.sample).split
        return Population(split.training.probes[: split.held], np.full(split.held, 1 / split.held))

    def loss_change(self, sample: Sample, x: Array, one: Array, others: Array) -> Array:
        y = _own(sample).held_y
        return np.abs(self.loss.cost(others, y) - self.loss.cost(one, y))

    def picture(self, path: SizePath, index: int) -> Chart:
        sample, columns = _own(path.sample), self.columns
        split, y = sample.split, np.concatenate([sample.y, sample.held_y])
        held_out, curve = np.split(path.at_probes[index], [split.held])
        if columns.x_axis:
            x = np.concatenate([self.shown_inputs(sample), split.held_raw_x[:, 0]])
            return data_and_fit(columns.x_axis, columns.y_axis, x, y, sample.n, curve)
        return predicted_against_actual(
            columns.y_axis, y, np.concatenate([path.at_sample()[index], held_out]), sample.n
        )

    def points(self, sample: Sample, chosen: Flags, predictor: Predictor) -> tuple[Array, Array]:
        if self.columns.x_axis:
            return self.shown_inputs(sample)[chosen], sample.y[chosen]
        return sample.y[chosen], predictor(sample.x[chosen])

    def overlay_inputs(self, sample: Sample) -> Array | None:
        split = _own(sample).split
        return split.training.probes[split.held :] if self.columns.x_axis else None

    def overlay(self, label: str, curves: Array) -> Series:
        assert self.columns.x_axis
        return overlaid(label, curves, curve_points(self.columns.x_axis))

    def measure(self, path: SizePath, index: int) -> Mapping[str, float]:
        return {"rows": path.sample.n, "held_out": _own(path.sample).split.held, "dropped": self.columns.gaps[0]}

    def shown_inputs(self, sample: Sample) -> Array:
        split = _own(sample).split
        if not self.columns.x_axis:
            return np.empty(0)
        return (split.raw_x if sample.x is split.training.x else split.scaling.undone(sample.x))[:, 0]

    def remark(self, sample: Sample) -> str:
        return (
            ""
            if self.columns.features
            else "The target can't be its own feature, so the fit is a constant: choose an x."
        )

    def footnote(self, sample: Sample, n: int, room: int) -> str:
        """Name the rows dropped for gaps, and the columns skipped. Counts come before names if room is short."""
        dropped, gaps = self.columns.gaps
        skipped, rows = tuple(self.columns.rows.table.skipped), counted(dropped, "row")
        if sample.n < n and not dropped:
            return f"Only {sample.n:,} rows can be trained on: repeats stay on one side."
        if not skipped:
            return naming(f"Dropped {rows} with no ", tuple(gaps), room) if dropped else ""
        if not dropped:
            return naming("Skipped column: " if len(skipped) == 1 else "Skipped columns: ", skipped, room)
        opening = f"Dropped {rows} with no {', '.join(gaps)}; skipped "
        return naming(opening if len(opening) < room - 20 else f"Dropped {rows}; skipped ", skipped, room)


def usable_rows(rows: PanelRows) -> int:
    """Count the rows of the second fullest column, since no choice of a target and a feature has more."""
    return sorted(int(np.count_nonzero(~np.isnan(rows.column(name)))) for name in rows.table.names)[-2]


def _own(sample: Sample) -> TableSample:
    assert isinstance(sample, TableSample)
    return sample


def _split(columns: Columns, n: int, seed: int) -> Split:
    rows = columns.rows
    train, held = rows.split(n, seed, columns.names)
    if not train.size:
        raise TutorError("too few different rows have a number in every chosen column", "choose other columns")
    x, held_x, y = columns.inputs(train), columns.inputs(held), rows.column(columns.target)
    probes = np.vstack([held_x, curve_points(columns.x_axis)[:, None]]) if columns.x_axis else held_x
    errors = stream(seed, Purpose.ROW_ERRORS).standard_normal(rows.rows.size)  # each belongs to its row, whatever n is
    scaling = Scaling.of(x)
    is_new = np.append(True, np.diff(rows.labels[train]) != 0)  # copies are neighbours in the order
    return Split(
        training=Ingredients(scaling.applied(x), y[train], errors[train], scaling.applied(probes)),
        raw_x=x,
        copies=None if is_new.all() else np.cumsum(is_new) - 1,
        held_raw_x=held_x,
        held_signal=y[held],
        held_errors=errors[held],
        scaling=scaling,
    )


_kept_split = cached()(_split)
