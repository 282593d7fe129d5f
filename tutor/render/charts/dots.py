"""Turning a grid of dots into characters. It takes no geometry, so it is far quicker here than through plotext."""

import numpy as np
from numpy.typing import NDArray

from tutor.render.charts.backend.raster import BLANK, CodePoints
from tutor.render.charts.geometry import BoolArray
from tutor.render.charts.styles import NO_DOTS

# The bit of each dot in a cell, by row from the bottom up, and the character for each sum of bits.
_BRAILLE_BITS = np.array([[0x40, 0x80], [0x04, 0x20], [0x02, 0x10], [0x01, 0x08]], dtype=np.uint8)
_BRAILLE = np.array([BLANK, *range(NO_DOTS + 1, NO_DOTS + 256)], dtype=np.uint32)
_QUARTER_BITS = np.array([[1, 2], [4, 8]], dtype=np.uint8)
_QUARTERS = np.array([ord(block) for block in " ▖▗▄▘▌▚▙▝▞▐▟▀▛▜█"], dtype=np.uint32)


def dots_per_cell(marker: str) -> tuple[int, int]:
    """Give how many dots a cell has across and up, for one of plotext's markers."""
    return {"braille": (2, 4), "hd": (2, 2)}.get(marker, (1, 1))


def packed(dots: BoolArray, marker: str) -> CodePoints:
    """Draw dots (rows, columns), with row 0 the lowest and `dots_per_cell` of them to a cell."""
    if marker == "braille":
        return _BRAILLE[_sums(dots, _BRAILLE_BITS)]
    if marker == "hd":
        return _QUARTERS[_sums(dots, _QUARTER_BITS)]
    return np.where(dots, np.uint32(ord(marker)), np.uint32(BLANK))


def _sums(dots: BoolArray, bits: NDArray[np.uint8]) -> NDArray[np.uint8]:
    up, across = bits.shape
    sums = np.zeros((dots.shape[0] // up, dots.shape[1] // across), dtype=np.uint8)
    for (row, column), bit in np.ndenumerate(bits):
        sums |= dots[row::up, column::across] * bit
    return sums
