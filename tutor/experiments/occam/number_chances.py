"""The number game's chart of chances: how two hypotheses share a total of 1 among the numbers."""

import numpy as np

from tutor.core.plots import with_breaks
from tutor.core.view import Array, Axis, Chart, Role, Series
from tutor.ml.sample import Flags
from tutor.ml.topics.number_game import LARGEST, NUMBERS, RULES, Integers, chances

WITHOUT_32 = RULES["powers of 2"] & (NUMBERS != 32)
NUMBER_AXIS = Axis("number", 0, LARGEST, ticks=(16, 32, 64, 100))
CHANCE_AXIS = Axis("chance", 0, 0.2, ticks=(0, 0.1, 0.2))


def chances_chart(examples: Integers, stray: float, *, is_quirky: bool) -> Chart:
    """Draw the powers of 2 against the even numbers or, for the quirky secret, against themselves without 32."""
    rivals: dict[str, Flags] = {"powers of 2": RULES["powers of 2"], "even": RULES["even"]}
    if is_quirky:
        rivals = {"without 32": WITHOUT_32, "powers of 2": RULES["powers of 2"]}
    smaller, larger = rivals
    sharp = chances(rivals[smaller], stray)
    seen = np.unique(examples)
    series = (
        Series("data", "seen", seen.astype(float), sharp[seen - 1]),
        _sticks("fit", smaller, rivals[smaller], sharp),
        _sticks("residual", larger, rivals[larger], chances(rivals[larger], stray)),
    )
    return Chart("", NUMBER_AXIS, CHANCE_AXIS, series)


def _sticks(role: Role, label: str, members: Flags, heights: Array) -> Series:
    """Stand a stick on each member, as high as its chance."""
    places = NUMBERS[members].astype(float)
    x = np.column_stack([places, places])
    y = np.column_stack([np.zeros(places.size), heights[members]])
    return Series(role, label, with_breaks(x), with_breaks(y))
