"""Columns of a few different words, turned into indicators."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices
from tutor.tables.reading.cells import is_missing, read_cell
from tutor.tables.reading.missing import MissingCodes
from tutor.tables.table import Category
from tutor.tables.wording import listed, quoted, tidied

MAX_LEVELS = 20
MAX_SPELLINGS = 255  # so that each fits in a byte
GAP = -1  # the level of a missing cell

_DATE_OR_TIME = re.compile(r"\d+([-./])\d+\1\d+|\d+:\d\d")
_ABSENCES = ("none", "nil")  # a gap among numbers, but an answer among words: none, mild, severe


class Spellings:
    """Which spelling each cell of a column has, for as long as there are few of them."""

    def __init__(self) -> None:
        self._indices: defaultdict[str, int] = defaultdict(count().__next__)
        self._blocks: list[NDArray[np.uint8]] = []

    @property
    def has_begun(self) -> bool:
        return bool(self._indices)

    @property
    def are_few(self) -> bool:
        return len(self._indices) <= MAX_SPELLINGS

    def add(self, cells: list[str]) -> None:
        if self.are_few:
            indices = np.fromiter(map(self._indices.__getitem__, cells), np.intp, len(cells))
            self._blocks.append(indices.astype(np.uint8))

    def add_numbers(self, blocks: Iterable[Array]) -> None:
        for values in blocks:
            if self.are_few:
                self.add([str(value).removesuffix(".0") for value in values.tolist()])

    def of_rows(self, kept: NDArray[np.bool_]) -> tuple[list[str], Indices]:
        """The spellings that these rows use, and each row's place in that list."""
        indices = np.concatenate(self._blocks)[kept]
        is_used = np.bincount(indices, minlength=len(self._indices)) > 0
        used = [spelling for spelling, index in self._indices.items() if is_used[index]]
        return used, (np.cumsum(is_used) - 1)[indices]


class CategoryColumn:
    """A column of text, sorted into levels. Letter case and spacing make no new level."""

    def __init__(self, name: str, spellings: list[str], rows: Indices, codes: MissingCodes) -> None:
        keys = [_level_key(spelling, codes) for spelling in spellings]
        order = sorted(set(filter(None, keys)))
        self._spellings: dict[str, list[str]] = {key: [] for key in order}
        for key, spelling in zip(keys, map(tidied, spellings), strict=True):
            if key and spelling not in self._spellings[key]:
                self._spellings[key].append(spelling)
        self.category = Category(name, tuple(self._spellings[key][0] for key in order))
        self._levels = np.array([order.index(key) if key else GAP for key in keys], np.intp)[rows]
        self._filled = int(np.count_nonzero(self._levels != GAP))

    @property
    def is_category(self) -> bool:
        """Whether there are a few levels that recur, unlike names, free text and dates."""
        levels = self.category.levels
        are_few = 2 <= len(levels) <= min(MAX_LEVELS, self._filled / 2)
        return are_few and not all(map(_DATE_OR_TIME.match, levels))

    def reason_to_skip(self) -> str:
        """Why a fit should use the category only if asked to, or "" if there is no reason."""
        if 2 * self._filled <= self._levels.size:
            return "mostly empty"
        if len(self.category.levels) ** 2 > 2 * self._filled:
            return f"{len(self.category.levels)} categories in only {self._filled} rows"
        return ""

    def indicators(self) -> dict[str, Array]:
        is_gap = self._levels == GAP
        names = enumerate(self.category.indicators, 1)
        return {name: np.where(is_gap, np.nan, self._levels == level) for level, name in names}

    def notes(self) -> list[str]:
        """Say which spellings were taken for the same level."""
        merged = [listed(list(map(quoted, alike))) for alike in self._spellings.values() if len(alike) > 1]
        return [f"In {self.category.name}, these are read as one category: {'; '.join(merged)}."] if merged else []


def _level_key(spelling: str, codes: MissingCodes) -> str:
    """What all spellings of one level share, or "" for a missing cell."""
    key = unicodedata.normalize("NFC", " ".join(spelling.casefold().split()))
    if codes.has_word(spelling) or (is_missing(key) and key not in _ABSENCES):
        return ""
    number = read_cell(key)
    return "" if number and number.value in codes.numbers else key
