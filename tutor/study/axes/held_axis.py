"""One chart's vertical axis, which is fitted once and again only when it must be."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tutor.core.view import Axis
from tutor.study.axes.needs import Needs

# As shares of an axis's length.
PADDING = 0.02  # at each end of a new fit
SLACK = 0.05  # how far a value may stray past a limit, which is the middle of a row and not its edge
HEADROOM = 0.15  # added on the side that the values left by, so that the next turn doesn't leave again
ROOM_FOR_OUTCOME = 0.25  # at each end while a prediction is open: either way must look possible
TOO_LOOSE = 0.4  # an axis is fitted again once all that it has to show would fill less than this

LEAST_FACTOR = 1.25  # from end to end of a logarithmic axis
LEAST_SHARE = 0.05  # of the usual range, for a linear one


@dataclass(frozen=True)
class Stretch:
    """Part of an axis, in logarithms if the axis is logarithmic."""

    low: float
    high: float

    @property
    def length(self) -> float:
        return self.high - self.low

    def widened(self, share: float) -> "Stretch":
        return Stretch(self.low - share * self.length, self.high + share * self.length)

    def covers(self, other: "Stretch") -> bool:
        return self.low <= other.low and other.high <= self.high


class HeldAxis:
    """Give `follow` what each new view needs, and read `axis`."""

    def __init__(self, usual: Axis, needs: Needs, leaves_room: bool) -> None:
        self.usual = usual
        self.axis = usual
        self._has_grown = False
        self._last_present = needs.present
        self._hold(self._fit(needs, leaves_room), needs)

    def follow(self, needs: Needs) -> None:
        """Hold still unless the present values have left the frame, or a frame that grew is now mostly empty."""
        present = self._stretch_of(needs.present)
        if present and not self._held.widened(SLACK).covers(present):
            self._hold(self._grown(needs, present), needs)
            self._has_grown = True
        elif self._has_grown and self._is_loose(fresh := self._fit(needs)):
            self._hold(fresh, needs)
            self._has_grown = False
        self._last_present = needs.present

    def reconsider(self, needs: Needs, leaves_room: bool, has_new_lines: bool) -> None:
        """Fit again now that more or less is hidden, unless the frame suits that too."""
        fresh = self._fit(needs, leaves_room)
        shapes = needs.context if has_new_lines else []
        wanted = self._stretch_of([*needs.present, *needs.wanted, *shapes])
        lacks_zero = needs.has_zero and not self.axis.has_zero_row
        if lacks_zero or self._is_loose(fresh) or (wanted and not self._held.widened(SLACK).covers(wanted)):
            self._hold(fresh, needs)
        self._last_present = needs.present

    @property
    def _held(self) -> Stretch:
        return self._limits_of(self.axis)

    def _is_loose(self, fresh: Stretch) -> bool:
        return fresh.length < TOO_LOOSE * self._held.length

    def _fit(self, needs: Needs, leaves_room: bool = False) -> Stretch:
        usual = self._limits_of(self.usual)
        fit = self._stretch_of([*needs.present, *needs.wanted, *needs.context])
        if fit is None:
            return usual
        least = math.log10(LEAST_FACTOR) if self.usual.log else LEAST_SHARE * usual.length
        spare = max(0.0, least - fit.length) / 2
        fit = Stretch(fit.low - spare, fit.high + spare)
        present = self._stretch_of(needs.present)
        if leaves_room and present:
            room = ROOM_FOR_OUTCOME * min(max(fit.length, usual.length / 4), usual.length / 2)
            fit = Stretch(min(fit.low, present.low - room), max(fit.high, present.high + room))
        return fit.widened(PADDING)

    def _grown(self, needs: Needs, present: Stretch) -> Stretch:
        """Fit the present values and those just before, so that a turn back moves nothing, and leave room to go on."""
        fit = self._fit(replace(needs, wanted=[*needs.wanted, *self._last_present]))
        onward = self._stretch_of(needs.onward) or present
        room = HEADROOM * self._held.length
        low = fit.low
        high = fit.high
        if present.low < self._held.low:
            low = min(low, onward.low, present.low - room)
        if present.high > self._held.high:
            high = max(high, onward.high, present.high + room)
        return Stretch(low, high)

    def _hold(self, stretch: Stretch, needs: Needs) -> None:
        # Rounded outwards, so that the limits don't depend on the last bits of a fit.
        unit = 10.0 ** math.floor(math.log10(stretch.length / 50))
        low = math.floor(stretch.low / unit + 1e-6) * unit
        high = math.ceil(stretch.high / unit - 1e-6) * unit
        if self.usual.log:
            self.axis = replace(self.usual, low=10**low, high=10**high, has_zero_row=needs.has_zero)
            return
        if self.usual.low == 0 and min([*needs.present, *needs.context], default=0) >= 0 and low < high / 5:
            low = 0.0  # what can't be negative, and comes this near to 0, is read from 0
        self.axis = replace(self.usual, low=low, high=high)

    def _limits_of(self, axis: Axis) -> Stretch:
        if self.usual.log:
            return Stretch(math.log10(axis.low), math.log10(axis.high))
        return Stretch(axis.low, axis.high)

    def _stretch_of(self, values: Iterable[float]) -> Stretch | None:
        places = [math.log10(value) for value in values if value > 0] if self.usual.log else list(values)
        return Stretch(min(places), max(places)) if places else None


def can_be_fitted(axis: Axis) -> bool:
    """Say whether an axis leaves its limits to the step, and has usual ones to go by."""
    is_sound = -1e100 < axis.low < axis.high < 1e100 and axis.high - axis.low > 1e-9 * abs(axis.high) + 1e-100
    return is_sound and not axis.is_fixed and not axis.ticks and (axis.low > 0 or not axis.log)
