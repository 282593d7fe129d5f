"""Rows that sum up other rows. A label alone can't tell: `Aid total` may be a name, and `average` a size."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices

TOTAL_STEMS = ("total", "sum", "gesamt", "somme", "totaal")
STATISTIC_STEMS = ("mean", "average", "avg", "median", "std", "mittelwert", "moyenne")
ROUNDING = 0.01  # how far a total may be from the sum of the rounded values above it

_TOTAL = re.compile(r"\b((grand |sub-?)?total[se]?|sum(me|a)?|(ins)?gesamt|somme|totaal)\b")
_NEVER_A_NAME = re.compile(r"(grand |sub[- ]?)total[se]?")
_STATISTIC = re.compile(rf"({'|'.join(STATISTIC_STEMS)})( ?d?ev)?")

Mask = NDArray[np.bool_]


def mentions_total(label: str) -> bool:
    return bool(_TOTAL.search(_bare(label)))


def may_be_summary(label: str) -> bool:
    return mentions_total(label) or _is_summary_word(label)


def _is_summary_word(label: str) -> bool:
    return bool(_TOTAL.fullmatch(_bare(label)) or _STATISTIC.fullmatch(_bare(label)))


def _bare(label: str) -> str:
    return re.sub(r"\(.*\)|[:.*]", "", label[:60].lower()).strip()


def summary_rows(labels: Mapping[int, str], columns: Sequence[Array], rows: int) -> set[int]:
    """Decide which of the rows whose label `may_be_summary` are no data. `labels` holds those labels, by row.

    A total is one if it adds up. A row at the top or foot of the table also is if its label is a word such as
    "Total" or "Mean" that no other row has. Rows with the same label share one fate.
    """
    if not labels:
        return set()
    labelled = np.array(sorted(labels))
    uses = Counter(labels.values())
    sums = Counter(labels[row] for row in labelled[_add_up(labelled, columns)].tolist())
    totals = {label for label in uses if mentions_total(label) and 2 * sums[label] > uses[label]}
    totals.update(label for label in uses if _NEVER_A_NAME.search(_bare(label)))
    found = {row for row, label in labels.items() if label in totals}
    alone = {row for row, label in labels.items() if uses[label] == 1 and _is_summary_word(label)}
    if 0 in alone and mentions_total(labels[0]):
        found.add(0)
    last = rows - 1
    while last in alone or last in found:
        found.add(last)
        last -= 1
    return found


def _add_up(labelled: Indices, columns: Sequence[Array]) -> Mask:
    """Whether each labelled row sums the run of rows above it, the run below it, or all the unlabelled rows.

    Not every column need be a sum: a rate or a year lies among the values that it stands for.
    """
    filled = np.zeros(labelled.size)
    sums = np.zeros((3, labelled.size))
    agreements = np.zeros((3, labelled.size))
    for values in columns:
        own = values[labelled]
        total, low, high = (_over_runs(how, values, labelled) for how in (np.add, np.fmin, np.fmax))
        is_sum = np.abs(own - total) <= ROUNDING * np.abs(own)
        filled += ~np.isnan(own)
        sums += is_sum & (own != 0)
        agreements += is_sum | ((low <= own) & (own <= high))
    return np.asarray(np.any((2 * sums > filled) | ((sums > 0) & (agreements == filled)), axis=0))


def _over_runs(how: np.ufunc, values: Array, labelled: Indices) -> Array:
    """(3, labelled): the sum, least or greatest of the run above each labelled row, the run below, and all runs."""
    others = np.concatenate([[np.nan], values])  # a gap leads each run, so that none is empty
    others[labelled + 1] = np.nan
    if how is np.add:
        others = np.nan_to_num(others)
    runs = how.reduceat(others, np.concatenate([[0], labelled + 1]))
    return np.array([runs[:-1], runs[1:], np.full(labelled.size, how.reduce(runs))])


def ends_in_sums(columns: Sequence[Array]) -> bool:
    """Whether the last row, though it has no label, holds the sums of the rows above."""
    filled = [values for values in columns if values.size > 5 and not np.isnan(values[-1])]
    is_doubling = all(abs(values[-1] - 2 * values[-2]) <= 0.01 * abs(values[-1]) for values in filled)  # 1, 2, 4, 8
    return len(filled) > 1 and not is_doubling and all(map(_ends_in_its_sum, filled))


def _ends_in_its_sum(values: Array) -> bool:
    total = np.nansum(values[:-1])
    return bool(np.count_nonzero(values[:-1]) > 4 and abs(values[-1] - total) <= 1e-4 * abs(total))
