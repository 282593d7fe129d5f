"""A table as a world: its samples are rows, and its test risk is measured on rows that are held out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Metric
from tutor.core.knobs import Dial
from tutor.core.standard_knobs import NOISE, SEED, N
from tutor.core.text import counted, naming
from tutor.core.view import Array, Axis, Chart, Series
from tutor.ml.loss import SQUARED
from tutor.ml.numerics.term_basis import mean_square
from tutor.ml.path import Predictor, SizePath
from tutor.ml.sample import Flags, Sample
from tutor.ml.world import Estimate, Population, World
from tutor.ml.worlds.line import overlaid
from tutor.tables.charts import curve_points, data_and_fit, predicted_against_actual
from tutor.tables.columns import Columns, RowSplit, split_rows
from tutor.tables.split import PanelRows, most_to_train
from tutor.tables.wording import quoted

METRICS = {
    "train": Metric("the training risk: mean squared error on the n training rows, in the target's units squared"),
    "test": Metric("the test risk, estimated on the held-out rows"),
    "rows": Metric("the rows trained on: n, unless missing cells leave fewer"),
    "held_out": Metric("the rows tested on"),
    "dropped": Metric("rows of the table that lack a number in a chosen column"),
}


@dataclass(frozen=True, eq=False)
class TableSample(Sample):
    """A sample that knows the split that it came from."""

    split: RowSplit = field(kw_only=True)
    held_y: Array = field(kw_only=True)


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
        make = _kept_split if repeat == 0 else split_rows
        split = make(self.columns, n, self.seed + repeat * len(SEED.stops))
        parts = split.training
        return TableSample(
            parts.x,
            self.with_noise(parts.signal, parts.errors),
            probes=parts.probes,
            ingredients=parts if repeat == 0 else None,
            noise=self._deviation,
            names=self.columns.features,
            copies=split.copies,
            split=split,
            held_y=self.with_noise(split.held_signal, split.held_errors),
        )

    def with_noise(self, signal: Array, errors: Array) -> Array:
        """Give some rows' y, from the table's values and each row's standard normal error."""
        return signal + self._deviation * errors

    @property
    def _deviation(self) -> float:
        return float(self.noise * self.columns.variance**0.5)

    def fresh(self, sample: Sample, count: int) -> Sample:
        own = _own(sample)
        return sample.with_points(own.split.training.probes[: own.split.held][:count], own.held_y[:count])

    def above_floor(self, path: SizePath) -> Estimate:
        y = held_y(path.sample)
        predictions = path.at_probes[:, : y.size]
        risks = mean_square(predictions - y, np.concatenate([path.sample.y, y]))
        return Estimate.exactly(np.where(np.isnan(predictions).all(axis=1), np.nan, risks))

    def population(self, path: SizePath) -> Population:
        split = _own(path.sample).split
        return Population(split.training.probes[: split.held], np.full(split.held, 1 / split.held))

    def loss_change(self, sample: Sample, x: Array, one: Array, others: Array) -> Array:
        y = held_y(sample)
        return np.abs(self.loss.cost(others, y) - self.loss.cost(one, y))

    def picture(self, path: SizePath, index: int) -> Chart:
        sample = _own(path.sample)
        columns = self.columns
        split = sample.split
        y = np.concatenate([sample.y, sample.held_y])
        held_out, curve = np.split(path.at_probes[index], [split.held])
        if columns.x_axis:
            x = np.concatenate([self.shown_inputs(sample), split.held_raw_x[:, 0]])
            return data_and_fit(columns.x_axis, columns.y_axis, x, y, sample.n, curve)
        predicted = np.concatenate([path.at_sample()[index], held_out])
        return predicted_against_actual(columns.y_axis, y, predicted, sample.n)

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
        if self.columns.features:
            return ""
        return "The target can't be its own feature, so the fit is a constant: choose an x."

    def footnote(self, sample: Sample, n: int, room: int) -> str:
        """Say which word 1 stands for, where the target is one of two words, and then what was left out."""
        category = self.columns.rows.table.categories.get(self.columns.target)
        meaning = f"1 is {quoted(category.levels[1])}. " if category else ""
        return (meaning + self._left_out(sample, n, room - len(meaning))).strip()

    def _left_out(self, sample: Sample, n: int, room: int) -> str:
        """Name the rows dropped for gaps, and the columns skipped. Counts come before names if room is short."""
        dropped, gaps = self.columns.gaps
        skipped = tuple(self.columns.rows.table.left_out(self.columns.names))
        rows = counted(dropped, "row")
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


def held_y(sample: Sample) -> Array:
    """Give the y of the rows that were held out from a table's sample."""
    return _own(sample).held_y


def _own(sample: Sample) -> TableSample:
    assert isinstance(sample, TableSample)
    return sample


_kept_split = cached()(split_rows)
