"""From values to cells, and the ticks that go with them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.core.view import Array, Axis

Tick = tuple[int, str]  # a cell and its label

FAR = 1e9  # cells; anything further out is drawn as if it were here
NUDGE = 1e-7  # so that rounding error doesn't choose the cell of a value on a boundary
MOST_INTERVALS = 8  # between the ticks of a linear axis
NARROW_DECADES = 0.8  # a log axis shorter than this holds too few round logarithmic values
_LEAST = 1e-300  # stands in for 0 and below on a log axis


@dataclass(frozen=True)
class Scale:
    """An axis laid along cells. Cell k covers [k, k + 1), and the limits fall in the middle of the first and last."""

    axis: Axis
    cells: int
    first: int = 0  # cells below this are kept for ≈0

    def place(self, values: Array) -> Array:
        """Convert values to places, in cells."""
        low, cells_per_unit, start = self._line
        with np.errstate(all="ignore"):
            if self.axis.log:
                values = np.log10(np.maximum(values, _LEAST))
            places = values - low
            places *= cells_per_unit  # in place, since a sample may be large
            places += start
        np.maximum(places, -FAR, out=places)
        np.minimum(places, FAR, out=places)
        return places

    def place_one(self, value: float) -> float:
        """Convert one value, in a fraction of the time that an array takes."""
        low, cells_per_unit, start = self._line
        if self.axis.log:
            value = math.log10(max(value, _LEAST))
        return min(max((value - low) * cells_per_unit + start, -FAR), FAR)

    def share_at(self, places: Array) -> Array:
        """Say how far along the axis each place is: 0 at its low limit, and 1 at its high one."""
        return (places - self.first - 0.5) / max(1, self.cells - self.first - 1)

    def tick_choices(self) -> list[list[Tick]]:
        """List sets of ticks, from the most crowded to the sparsest. It takes two ticks to read a scale."""
        choices = []
        for values in self._tick_values():
            cells = self.place(np.array(values, dtype=float)).astype(int).tolist()
            placed = zip(cells, values, strict=True)
            choices.append([(cell, _label(value)) for cell, value in placed if self.first <= cell < self.cells])
        readable = [ticks for ticks in choices if len(ticks) > 1]
        ends_only = [[ticks[0], ticks[-1]] for ticks in reversed(readable)]
        return [*readable, *ends_only, *choices]

    @cached_property
    def _line(self) -> tuple[float, float, float]:
        """The low limit, the cells for each unit above it, and its place."""
        low, high = self._limits()
        return float(low), float((self.cells - self.first - 1) / (high - low)), self.first + 0.5 + NUDGE

    def _limits(self) -> tuple[float, float]:
        """Give limits that are finite and apart, as logarithms on a log axis."""
        low = self.axis.low
        high = self.axis.high
        if self.axis.log:
            low = math.log10(max(low, _LEAST))
            high = math.log10(max(high, _LEAST))
        if not abs(low) + abs(high) < 1e300:  # written so as to catch NaN too
            return 0.0, 1.0
        if high - low > 1e-12 * abs(low) + 1e-290:
            return low, high
        margin = max(1.0, abs(low))
        return low - margin, low + margin

    def _tick_values(self) -> Iterator[list[float]]:
        low, high = self._limits()
        if given := self.axis.ticks:
            for stride in range(1, len(given) + 1):
                yield list(given[::stride])
        elif not self.axis.log:
            yield from _linear_ticks(low, high, self.axis.whole)
        elif high - low < NARROW_DECADES:
            least = 10 ** min(low, 300)
            yield from _linear_ticks(least, least * 10 ** (high - low), self.axis.whole)
        else:
            yield from _log_ticks(low, high)


def _linear_ticks(low: float, high: float, is_whole: bool) -> Iterator[list[float]]:
    """Yield the multiples of ever larger round steps."""
    if high - low >= 4 and low == int(low) and high == int(high):
        is_whole = True
    least_step = (high - low) / MOST_INTERVALS
    unit = 10.0 ** math.floor(math.log10(least_step))
    for factor in (1, 2, 5, 10, 20, 50, 100):
        step = unit * factor
        if step >= least_step and (step >= 1 or not is_whole):
            first = math.ceil(low / step - 1e-9)
            last = math.floor(high / step + 1e-9)
            yield [k * step for k in range(first, last + 1)]


def _log_ticks(low: float, high: float) -> Iterator[list[float]]:
    """Yield ever sparser round values between two powers of ten."""
    powers = range(math.floor(low), min(300, math.ceil(high)) + 1)
    if high - low < 2:
        for leads in ((1, 2, 5), (1, 3)):
            yield [lead * 10.0**power for power in powers for lead in leads]
    for stride in (1, 2, 3, 4, 5, 10, 20, 50, 100):
        yield [10.0**power for power in powers if power % stride == 0]


def _label(value: float) -> str:
    """Spell a tick's value: 0.25, 25000, 1e-6."""
    value = float(f"{value:.12g}") + 0.0  # with no rounding error, and no minus zero
    is_moderate = value == 0 or 1e-3 <= abs(value) < 1e4
    has_many_digits = abs(value) > 1 and value != float(f"{value:.0e}")
    if is_moderate or has_many_digits:
        return f"{value:.12g}"
    mantissa, _, power = f"{value:.6e}".partition("e")
    return f"{float(mantissa):g}e{int(power)}"
