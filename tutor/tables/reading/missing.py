"""Codes for "missing", such as -999: those that the user names, and those that a table seems to hold."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices
from tutor.tables.reading.cells import is_number, read_cell

NO_CODE = "none"
MOST_CODES = 3  # side by side, as surveys have 97, 98 and 99 for different reasons not to answer

_NINES = re.compile(r"-?(9+\.?9+|9{4,}\.\d+|9+[678]|([78])\2+|9|3276[78]|65535)")  # what people and loggers choose
_ROUND = re.compile(r"-?[1-9]5?0+|-[1-9]")
_UNMISTAKABLE = re.compile(r"-999+(\.9+)?")


@dataclass(frozen=True)
class MissingCodes:
    """What the user has said marks a gap."""

    numbers: tuple[float, ...]
    words: frozenset[str]
    are_all: bool  # they have said that there is no other code

    @classmethod
    def parse(cls, typed: Sequence[str]) -> "MissingCodes":
        codes = {code.strip().casefold() for code in typed}
        numbers = tuple(number.value for code in codes if is_number(code) and (number := read_cell(code)))
        words = frozenset(code for code in codes if not is_number(code) and code != NO_CODE)
        return cls(numbers, words, are_all=NO_CODE in codes)

    def has_word(self, cell: str) -> bool:
        return bool(self.words) and cell.strip().casefold() in self.words


def suspect_codes(columns: Mapping[str, Array], lines: Indices, place: str) -> dict[str, TutorError]:
    """Find round values that recur far outside the rest of a column, and give an error for each column with one."""
    outlying = {name: _outlying_round_values(values) for name, values in columns.items()}
    rows_with: defaultdict[float, set[int]] = defaultdict(set)
    for name, found in outlying.items():
        rows = np.flatnonzero(np.isin(columns[name], found))[:2].tolist() if found else []
        for value in found:
            rows_with[value].update(rows)
    codes = {value for value, rows in rows_with.items() if len(rows) > 1 or _UNMISTAKABLE.fullmatch(_spelt(value))}
    if not codes:
        return {}
    errors = {}
    # Plain cases come first, to be the ones reported. A code at the end of a wider column is suspect there too.
    for name in sorted(columns, key=lambda name: not outlying[name]):
        values = columns[name]
        ends = {float(np.fmin.reduce(values)), float(np.fmax.reduce(values))}
        if held := sorted(codes & {*outlying[name], *ends}):
            errors[name] = _question(name, values, held, lines, place)
    return errors


def _outlying_round_values(values: Array) -> list[float]:
    ends = float(np.fmin.reduce(values, initial=np.inf)), float(np.fmax.reduce(values, initial=-np.inf))
    if not any(map(_is_round, ends)):  # which spares most columns the sorting
        return []
    distinct = np.unique(values[~np.isnan(values)])
    low = _outlying_at_end(distinct[::-1])
    high = _outlying_at_end(distinct[len(low) :])
    if high and not low:  # a code at one end can hide one at the other, by stretching the rest
        low = _outlying_at_end(distinct[: -len(high)][::-1])
    return low + high


def _outlying_at_end(distinct: Array) -> list[float]:
    """The last few of these sorted values, if they are all round and far from the others."""
    found: list[float] = []
    for count in range(1, min(MOST_CODES, distinct.size - 2) + 1):
        value = float(distinct[-count])
        is_code_like = _is_round(value) if count == 1 else _is_nines(value) or (value < 0 and _is_round(value))
        if not is_code_like:
            break
        if _is_far(value, distinct[:-count]):
            found = distinct[-count:].tolist()
    return found


def _is_far(value: float, rest: Array) -> bool:
    """Whether a value lies far beyond the last of the rest, which are distinct and sorted towards it."""
    gap = abs(value - rest[-1])
    spread = abs(rest[-1] - rest[0])
    if value < 0 <= rest[-1]:  # the one negative value, in a column that may well allow none
        if value <= -99 and _is_nines(value):
            return True
        shows_where_it_ends = rest.size > (3 if value > -10 else 9)
        if shows_where_it_ends and gap > 5 * np.mean(-np.diff(rest[-4:])):
            return True
    if _is_nines(value):
        return bool(gap > 2 * spread)
    # Doses and prices have long tails and round values, so a tail towards the value asks for a far wider gap.
    skew = max(1.0, spread / abs(np.median(rest) - rest[0]) / 2)
    return bool(rest.size > 3 and gap > 4 * spread * skew**2)


def _is_round(value: float) -> bool:
    return _is_nines(value) or bool(_ROUND.fullmatch(_spelt(value)))


def _is_nines(value: float) -> bool:
    return bool(_NINES.fullmatch(_spelt(value)))


def _spelt(value: float) -> str:
    return f"{value:.15g}"


def _question(name: str, values: Array, codes: list[float], lines: Indices, place: str) -> TutorError:
    is_code = np.isin(values, codes)
    rest = values[~is_code & ~np.isnan(values)]
    spelt = list(map(_spelt, codes))
    cause = f"{' or '.join(spelt)} in column '{name}' may be a code for \"missing\""
    if rest.size:
        cause += f", as the rest run from {rest.min():g} to {rest.max():g}"
    options = " ".join(f"--missing {code}" for code in spelt)
    setting = f'"{spelt[0]}"' if len(spelt) == 1 else str(spelt).replace("'", '"')
    remedy = f'if so give {options}, and if not --missing none (in a lesson\'s panel, missing = {setting} or "none")'
    return TutorError(cause, remedy, f"{place}:{lines[is_code.argmax()]}")
