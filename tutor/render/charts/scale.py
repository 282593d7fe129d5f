"""From values to cells, and the ticks that go with them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array, Axis

FAR = 1e9  # cells; anything further out is drawn as if it were here
NUDGE = 1e-7  # so that rounding error doesn't choose the cell of a value on a boundary


@dataclass(frozen=True)
class Scale:
    """Cell k covers [k, k + 1). The limits fall in the middle of the first and last cell."""

    axis: Axis
    cells: int
    first: int = 0  # cells below this are kept for ≈0

    def place(self, values: Array) -> Array:
        low, high = self._limits()
        with np.errstate(all="ignore"):
            places = (np.log10(np.maximum(values, 1e-300)) if self.axis.log else values) - float(low)
            places *= (self.cells - self.first - 1) / (high - low)  # in place, since a sample may be large
            places += self.first + 0.5 + NUDGE
        np.minimum(np.maximum(places, -FAR, out=places), FAR, out=places)
        return places

    def tick_choices(self) -> list[list[tuple[int, str]]]:
        """Sets of (cell, label), from the most crowded to the sparsest. It takes two ticks to read a scale."""
        choices = []
        for values in self._tick_values():
            cells = self.place(np.array(values, dtype=float)).astype(int).tolist()
            ticks = zip(cells, values, strict=True)
            choices.append([(cell, _label(value)) for cell, value in ticks if self.first <= cell < self.cells])
        readable = [ticks for ticks in choices if len(ticks) > 1]
        return [*readable, *([ticks[0], ticks[-1]] for ticks in reversed(readable)), *choices]

    def _limits(self) -> tuple[float, float]:
        low, high = self.axis.low, self.axis.high
        if self.axis.log:
            low, high = math.log10(max(low, 1e-300)), math.log10(max(high, 1e-300))
        if not abs(low) + abs(high) < 1e300:
            return 0.0, 1.0
        margin = max(1.0, abs(low))
        return (low, high) if high - low > 1e-12 * abs(low) + 1e-290 else (low - margin, low + margin)

    def _tick_values(self) -> Iterator[list[float]]:
        if self.axis.ticks:
            yield from (list(self.axis.ticks[::stride]) for stride in range(1, len(self.axis.ticks) + 1))
            return
        low, high = self._limits()
        if self.axis.log and high - low < 0.8:  # too narrow for round logarithmic values
            low, high = 10 ** min(low, 300), 10 ** min(low, 300) * 10 ** (high - low)
        elif self.axis.log:
            powers = range(math.floor(low), min(300, math.ceil(high)) + 1)
            if high - low < 2:
                yield from ([lead * 10.0**power for power in powers for lead in leads] for leads in ((1, 2, 5), (1, 3)))
            for stride in (1, 2, 3, 4, 5, 10, 20, 50, 100):
                yield [10.0**power for power in powers if power % stride == 0]
            return
        is_whole = self.axis.whole or (high - low >= 4 and low == int(low) and high == int(high))
        unit = 10.0 ** math.floor(math.log10((high - low) / 8))
        for step in (unit * factor for factor in (1, 2, 5, 10, 20, 50, 100)):
            if step >= (high - low) / 8 and (step >= 1 or not is_whole):
                yield [k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _label(value: float) -> str:
    value = float(f"{value:.12g}") + 0.0
    if value == 0 or 1e-3 <= abs(value) < 1e4 or (abs(value) > 1 and value != float(f"{value:.0e}")):
        return f"{value:.12g}"
    mantissa, _, power = f"{value:.6e}".partition("e")
    return f"{float(mantissa):g}e{int(power)}"
