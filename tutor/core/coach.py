"""The coach's verdict on a size: about right, overfitting or underfitting. It goes by the excess risk."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.core.numbers import exact, figure
from tutor.core.view import Array, Coaching

WIDTH = 78
ROOM_AFTER_VERDICT = WIDTH - len("Underfitting. ")
CLOSE = 1.1  # a test risk within this factor of the best is close to it
CLOSE_EXCESS = 2.0  # but only if the excess risk is within this one, since much noise makes all test risks close
SLIGHT = 1.5  # a test risk within this factor of the best is only slightly off
SLIGHT_EXCESS = 5.0  # likewise, only if the excess risk is within this one
NEGLIGIBLE = 0.005  # of the test risk: too small a gain to speak of
NEARLY_EXACT = 1e-6  # a test risk so low that it is no fault to miss the best


def spell_size(knob: str, size: float) -> str:
    """Name a size in a sentence: degree 3, k = 5."""
    return f"{knob} {exact(size)}" if knob in ("degree", "penalty") else f"{knob} = {exact(size)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Ranking:
    """One sample's risks at every size, and the size that the learner has chosen."""

    knob: str
    sizes: tuple[float, ...]
    here: int  # an index into sizes
    excess: Array  # the test risk less the floor; NaN where there is no fit
    floor: float
    is_held_out: bool = False  # the risks are estimates from a table, whose floor is unknown
    is_determined: NDArray[np.bool_] | None = None  # sizes that the sample doesn't settle are never advised
    larger_is_simpler: bool = False
    margin: float | None = None  # where risks are charted on a linear axis: the difference that counts as close
    error: float = 0.0  # of each risk
    blind: float = np.inf  # the risk of the best guess that ignores x
    is_mostly_luck: bool = False  # the sample, more than the class, is what keeps this fit from the truth
    footnote: str = ""  # takes the place of the advice; at most ROOM_AFTER_VERDICT columns

    def coaching(self, low: float, high: float) -> Coaching:
        """Judge the size against all the others, but advise only one from `low` to `high`."""
        best = self._best(-np.inf, np.inf)
        if self._is_close_to(best):
            return Coaching(f"About right. {self.footnote}" if self.footnote else self._about_right())
        verdict = self._verdict(best)
        if self.footnote:
            return Coaching(f"{verdict.removeprefix('Slightly ').capitalize()}. {self.footnote}")
        advised = self._best(low, high)
        if self._is_close_to(advised) or (advised < self.here) != (best < self.here):
            return Coaching(f"{verdict}.")
        advice = self._advice(advised)
        return Coaching(f"{verdict}:", advice) if len(f"{verdict}: {advice}") <= WIDTH else Coaching(f"{verdict}.")

    def _best(self, low: float, high: float) -> int:
        sizes = np.array(self.sizes)
        is_rival = (low <= sizes) & (sizes <= high) & ~np.isnan(self.excess)
        if self.is_determined is not None:
            is_rival &= self.is_determined
        return int(np.argmin(np.where(is_rival, self.excess, np.inf))) if is_rival.any() else self.here

    def _test(self, index: int) -> float:
        return float(self.excess[index] + self.floor)

    def _tests_close_to(self, other: int) -> bool:
        if self.margin is not None:
            return self._test(self.here) <= self._test(other) + self.margin
        return self._test(self.here) <= CLOSE * self._test(other)

    def _is_close_to(self, other: int) -> bool:
        mine, theirs = self.excess[self.here], self.excess[other]
        is_negligible = mine - theirs <= max(self.error, NEGLIGIBLE * abs(self._test(self.here)))
        return self._tests_close_to(other) and bool(is_negligible or mine <= CLOSE_EXCESS * theirs)

    def _about_right(self) -> str:
        rivals = self.knob if self.knob in ("degree", "penalty", "k", "width") else "size"
        if self.is_held_out:
            return f"About right: no {rivals} drawn does over 10% better on the held-out rows."
        if self._test(self.here) >= self.blind - self.error > self.floor:
            return f"No better than ignoring x, and on this sample no {rivals} does much better."
        if not self._tests_close_to(int(np.nanargmin(self.excess))):
            rivals += " below n"
        lower = "10%" if self.margin is None else exact(self.margin)
        return f"About right for this sample: no {rivals} tests more than {lower} lower."

    def _verdict(self, best: int) -> str:
        if 0 <= self._test(self.here) < NEARLY_EXACT and self.margin is None and not self.is_held_out:
            return "Nearly exact"
        is_too_flexible = (self.here > best) != self.larger_is_simpler
        if self.is_mostly_luck and not is_too_flexible:
            return "Not the best"
        fault = "overfitting" if is_too_flexible else "underfitting"
        is_near = self._tests_close_to(best) or self._test(self.here) < SLIGHT * self._test(best)
        if is_near and self.excess[self.here] < SLIGHT_EXCESS * self.excess[best] and not self.is_held_out:
            return f"Slightly {fault}"
        return fault.capitalize()

    def _advice(self, index: int) -> str:
        size = spell_size(self.knob, self.sizes[index])
        test = figure(self._test(index), error=self.error)
        if test == figure(self._test(self.here), error=self.error):
            return f"{size} would come closer to the truth."
        return f"{size} would have a lower {'held-out' if self.is_held_out else 'test'} risk, {test}."
