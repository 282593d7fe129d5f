"""Named columns of numbers, with an account of all that was left out on the way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tutor.core.errors import TutorError, unknown
from tutor.core.text import counted
from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices, label_repeats
from tutor.tables.wording import listed, on_lines, quoted

TARGET_NAMES = ("y", "target", "label", "response")


@dataclass(frozen=True)
class Category:
    """A column of a few different words, which the table holds as indicators: columns of 0 and 1.

    The first level is the baseline. It gets no indicator, since with the intercept the others would determine it.
    """

    name: str
    levels: tuple[str, ...]

    @property
    def indicators(self) -> tuple[str, ...]:
        """The indicators' names: the column's own for two levels, and otherwise such as `island_Dream`."""
        if len(self.levels) == 2:
            return (self.name,)
        return tuple(f"{self.name}_{level}" for level in self.levels[1:])

    def explain(self) -> str:
        baseline = quoted(self.levels[0])
        if len(self.levels) == 2:
            return f"{self.name} is 1 for {quoted(self.levels[1])} and 0 for {baseline}."
        return f"{self.name} becomes {len(self.indicators)} columns of 0 and 1, which are all 0 for {baseline}."


@dataclass(frozen=True, eq=False)
class Table:
    place: str  # where it came from, for messages
    columns: Mapping[str, Array]  # all that can be chosen, indicators included; NaN marks a missing cell
    lines: Indices  # each row's line in the file
    skipped: Mapping[str, str] = field(default_factory=dict)  # why a column is left out; see `names`
    doubts: Mapping[str, TutorError] = field(default_factory=dict)  # columns that stop a fit which would use them
    notes: tuple[str, ...] = ()  # lines that were passed over, and readings that the user should know of
    categories: Mapping[str, Category] = field(default_factory=dict)  # by the file's name for the column

    @property
    def names(self) -> tuple[str, ...]:
        """The columns used by default. A skipped one that holds numbers, such as an id, can still be asked for."""
        return tuple(name for name in self.columns if self.origin(name) not in self.skipped)

    def origin(self, name: str) -> str:
        """Name the file's column that this one comes from: `island` for `island_Dream`, and otherwise itself."""
        return self._origins.get(name, name)

    @cached_property
    def _origins(self) -> dict[str, str]:
        return {indicator: name for name, category in self.categories.items() for indicator in category.indicators}

    def repeats(self, chosen: Sequence[str]) -> Indices:
        """Label the rows, so that those which agree in all of `names` and of the chosen columns share a label."""
        return label_repeats([self.columns[name] for name in dict.fromkeys([*self.names, *chosen])])

    def complete(self, names: Iterable[str]) -> NDArray[np.bool_]:
        """Find the rows that have a number in each of these columns."""
        complete = np.ones(self.lines.size, bool)
        for name in names:
            if self._gaps[name]:
                complete &= ~np.isnan(self.columns[name])
        return complete

    def missing(self, names: Sequence[str]) -> tuple[int, dict[str, int]]:
        """Count the rows that lack a number in any of these columns, and the gaps in each of the file's columns."""
        gaps = {self.origin(name): self._gaps[name] for name in names if self._gaps[name]}
        return int(np.count_nonzero(~self.complete(names))), gaps

    @cached_property
    def _gaps(self) -> dict[str, int]:
        return {name: int(np.count_nonzero(np.isnan(values))) for name, values in self.columns.items()}

    def left_out(self, names: Sequence[str]) -> dict[str, str]:
        """Give the skipped columns that are not among these, each with its reason."""
        used = set(map(self.origin, names))
        return {name: reason for name, reason in self.skipped.items() if name not in used}

    def categories_in(self, names: Sequence[str]) -> list[Category]:
        """List the categories that any of these columns is an indicator of."""
        used = set(map(self.origin, names))
        return [category for name, category in self.categories.items() if name in used]

    def account(self, names: Sequence[str]) -> list[str]:
        """Give sentences that say how a fit to these columns reads the file, and name all that it leaves out."""
        sentences = [*self.notes, *(category.explain() for category in self.categories_in(names))]
        if skipped := [f"{name} ({reason})" for name, reason in self.left_out(names).items()]:
            sentences.append(f"Skipped {counted(len(skipped), 'column')}: {listed(skipped, 20)}.")
        dropped, gaps = self.missing(names)
        if dropped:
            columns = [f"{name} ({count:,})" for name, count in gaps.items()] if len(gaps) > 1 else list(gaps)
            where = on_lines(self.lines[~self.complete(names)].tolist())
            sentences.append(f"Dropped {counted(dropped, 'row')} with no {listed(columns)}: {where}.")
        return sentences

    def choose(self, y: str | None = None, x: Sequence[str] | None = None) -> tuple[str, tuple[str, ...]]:
        """Find the target and the features that were named, or else the default ones.

        The default target is the column named y, or else the last column of numbers. The rest are features.
        A category among the features stands for its indicators.
        """
        if (y is None or not x) and self.doubts:
            raise next(iter(self.doubts.values()))
        features = tuple(dict.fromkeys(name for typed in x or () for name in self.columns_named(typed)))
        free = [name for name in self.names if name not in features]
        target = self._default_target(free) if y is None else self._target_named(y)
        if target is not None and not features:
            features = tuple(name for name in free if self.origin(name) != self.origin(target))
        if target is None or not features:
            raise self._too_few_columns(features_were_chosen=bool(x))
        if target in features:
            raise TutorError(f"'{target}' is both the target and a feature", "leave it out of --x", self.place)
        return target, features

    def columns_named(self, typed: str) -> tuple[str, ...]:
        """Find the column that a user means, in any letter case, or the indicators of the category that they mean."""
        name = self._spelt_as_in_file(typed)
        if name in self.doubts:
            raise self.doubts[name]
        if name in self.categories:
            return self.categories[name].indicators
        if name not in self.columns:
            remedy = f"choose from {listed(self.names, 12)}" if self.names else "a fit needs columns of numbers"
            raise TutorError(f"column '{name}' can't be used ({self.skipped[name]})", remedy, self.place)
        return (name,)

    def _spelt_as_in_file(self, typed: str) -> str:
        known = list(dict.fromkeys([*self.categories, *self.columns, *self.doubts, *self.skipped]))
        if typed in known:
            return typed
        matches = [name for name in known if _loosely(name) == _loosely(typed)]
        if len(matches) > 1:
            raise TutorError(f"'{typed}' could mean {' or '.join(matches)}", "spell it as the file does", self.place)
        if not matches:
            raise unknown("column", typed, known, self.place)
        return matches[0]

    def _target_named(self, typed: str) -> str:
        target, *others = self.columns_named(typed)
        if others:
            cause = f"'{self.origin(target)}' has {len(others) + 2} categories, and a target can have only two"
            raise TutorError(cause, f"predict whether a row is in one of them, such as '{target}'", self.place)
        return target

    def _default_target(self, free: Sequence[str]) -> str | None:
        for wanted in TARGET_NAMES:
            for name in free:
                if name.casefold() == wanted:
                    return name
        numeric = [name for name in free if name not in self._origins]
        two_valued = [name for name in free if name in self.categories]
        return next(reversed(numeric or two_valued), None)

    def _too_few_columns(self, *, features_were_chosen: bool) -> TutorError:
        found = f"only {listed(self.names)}" if self.names else "none"
        cause = f"a fit needs a target and a feature, and of columns of numbers there is {found}"
        if self.skipped:
            cause += f" (skipped: {listed([f'{name}: {reason}' for name, reason in self.skipped.items()], 3)})"
        if features_were_chosen:
            return TutorError(cause, "leave one for the target", self.place)
        return TutorError(cause, "add one, with commas, semicolons, tabs or spaces between columns", self.place)


def _loosely(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())
