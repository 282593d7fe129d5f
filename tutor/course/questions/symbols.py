"""The symbols of a `formula`, and the points at which two formulas are compared."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from tutor.core.algebra import Vocabulary, canonical_name
from tutor.core.errors import TutorError
from tutor.course.block import Block

POINTS = 32
TOLERANCE = 1e-8  # a share of the value at one point
FLOOR = 1e-11  # a share of its usual size, for where it passes through 0


@dataclass(frozen=True, eq=False)
class Symbols:
    ranges: Mapping[str, tuple[float, float]]
    latex: Mapping[str, str]  # of those that are not typeset by their name

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.ranges)

    @cached_property
    def points(self) -> list[dict[str, float]]:
        """Random points, the same at every launch, with one in each 32nd of every range."""
        points: list[dict[str, float]] = [{} for _ in range(POINTS)]
        for name, (low, high) in self.ranges.items():
            luck = random.Random(name)
            slices = sorted(range(POINTS), key=lambda _: luck.random())
            for point, number in zip(points, slices, strict=True):
                point[name] = low + (high - low) * (number + luck.random()) / POINTS
        return points


def agree(values: Sequence[float], wanted: Sequence[float]) -> bool:
    """Say whether a formula has the wanted value at each point where there is one."""
    pairs = [pair for pair in zip(values, wanted, strict=True) if not math.isnan(pair[1])]
    if not pairs:
        return False
    usual = median(abs(right) for _, right in pairs) or 1.0
    return all(math.isclose(value, right, rel_tol=TOLERANCE, abs_tol=FLOOR * usual) for value, right in pairs)


def read_symbols(block: Block) -> Symbols:
    """Read `symbols`: for each name `[low, high]`, or a table with that as `range` and its own `latex`."""
    ranges = {}
    latex = {}
    written = block.get("symbols", dict, dict[str, object]())
    if not block.values.get("symbols"):
        block.fault("symbols", "'symbols' is missing", "give each symbol a range: { sigma = [0.1, 2], n = [20, 200] }")
    for key, entry in written.items():
        with block.noting("symbols"):
            name = canonical_name(key)
            table = entry if isinstance(entry, dict) else {"range": entry}
            if table.keys() - {"range", "latex"} or not isinstance(table.get("latex", ""), str):
                raise TutorError(f"the symbol {key} has a bad table", "write { range = [0, 1], latex = '...' }")
            ranges[name] = _read_range(key, table.get("range"))
            if "latex" in table:
                latex[name] = str(table["latex"])
    return Symbols(ranges, latex)


def _read_range(name: str, entry: object) -> tuple[float, float]:
    match entry:
        case [int() | float() as low, int() | float() as high] if -1e100 < low < high < 1e100:
            return float(low), float(high)
    raise TutorError(f"the symbol {name} has no range", f"write {name} = [low, high], with low < high")
