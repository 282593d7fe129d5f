"""Named columns of numbers, with an account of all that was left out on the way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tutor.core.errors import TutorError, unknown
from tutor.core.text import counted, printable
from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices, label_repeats

TARGET_NAMES = ("y", "target", "label", "response")


@dataclass(frozen=True, eq=False)
class Table:
    place: str  # where it came from, for messages
    columns: Mapping[str, Array]  # NaN marks a missing cell
    lines: Indices  # each row's line in the file
    skipped: Mapping[str, str] = field(default_factory=dict)  # why a column is left out; see `names`
    doubts: Mapping[str, TutorError] = field(default_factory=dict)  # columns that stop a fit which would use them
    notes: tuple[str, ...] = ()  # lines that were passed over, and readings that the user should know of

    @property
    def names(self) -> tuple[str, ...]:
        """The columns used by default. A skipped one that holds numbers, such as an id, can still be asked for."""
        return tuple(name for name in self.columns if name not in self.skipped)

    @cached_property
    def repeats(self) -> Indices:
        """A label for each row, shared by rows that agree in every one of `names`."""
        return label_repeats([self.columns[name] for name in self.names or self.columns])

    def complete(self, names: Iterable[str]) -> NDArray[np.bool_]:
        """Which rows have a number in each of these columns."""
        return ~np.asarray(np.any([np.isnan(self.columns[name]) for name in names], axis=0))

    def missing(self, names: Sequence[str]) -> tuple[int, dict[str, int]]:
        """How many rows lack a number in any of these columns, and how many each column with a gap lacks."""
        gaps = {name: self._gaps[name] for name in names if self._gaps[name]}
        return int(np.count_nonzero(~self.complete(gaps))) if gaps else 0, gaps

    def account(self, names: Sequence[str]) -> list[str]:
        """Sentences that count and name all that a fit to these columns leaves out."""
        sentences = list(self.notes)
        if skipped := [f"{name} ({why})" for name, why in self.skipped.items() if name not in names]:
            sentences.append(f"Skipped {counted(len(skipped), 'column')}: {listed(skipped, 20)}.")
        dropped, gaps = self.missing(names)
        if dropped:
            columns = listed([name + f" ({count:,})" * (len(gaps) > 1) for name, count in gaps.items()])
            lines = f"line{'s' * (dropped > 1)} {listed(self.lines[~self.complete(gaps)].tolist())}"
            sentences.append(f"Dropped {counted(dropped, 'row')} with no {columns}: {lines}.")
        return sentences

    @cached_property
    def _gaps(self) -> dict[str, int]:
        return {name: int(np.isnan(values).sum()) for name, values in self.columns.items()}

    def choose(self, y: str | None = None, x: Sequence[str] | None = None) -> tuple[str, tuple[str, ...]]:
        """Target and features. By default the target is the column named y, or else the last; the rest are features."""
        if (y is None or not x) and self.doubts:
            raise next(iter(self.doubts.values()))
        features = tuple(dict.fromkeys(map(self._named, x or ())))
        free = [name for name in self.names if name not in features]
        named = (name for wanted in TARGET_NAMES for name in free if name.casefold() == wanted)
        target = self._named(y) if y is not None else next(named, free[-1] if free else None)
        features = features or tuple(name for name in free if name != target)
        if target is None or not features:
            found = f"only {listed(self.names)}" if self.names else "none"
            skipped = f" (skipped: {listed([f'{name}: {why}' for name, why in self.skipped.items()], 3)})"
            cause = f"a fit needs a target and a feature, and of columns of numbers there is {found}"
            remedy = "leave one for the target" if x else "add one, with commas, semicolons or tabs between columns"
            raise TutorError(cause + skipped * bool(self.skipped), remedy, self.place)
        if target in features:
            raise TutorError(f"'{target}' is both the target and a feature", "leave it out of --x", self.place)
        return target, features

    def _named(self, typed: str) -> str:
        known = list(dict.fromkeys([*self.columns, *self.doubts, *self.skipped]))
        matches = [typed] if typed in known else [name for name in known if _loosely(name) == _loosely(typed)]
        if len(matches) > 1:
            raise TutorError(f"'{typed}' could mean {' or '.join(matches)}", "spell it as the file does", self.place)
        if not matches:
            raise unknown("column", typed, known, self.place)
        if (name := matches[0]) in self.doubts:
            raise self.doubts[name]
        if name not in self.columns:
            remedy = f"choose from {listed(self.names, 12)}" if self.names else "a fit needs columns of numbers"
            raise TutorError(f"column '{name}' can't be used ({self.skipped[name]})", remedy, self.place)
        return name


def _loosely(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())


def listed(items: Sequence[object], most: int = 6) -> str:
    """The first few, and how many more there are."""
    return ", ".join(map(str, items[:most])) + f" and {len(items) - most:,} more" * (len(items) > most)


def quoted(cell: str) -> str:
    """A cell's text, short and safe enough for a one-line message."""
    text = printable(" ".join(cell.split()))
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"
