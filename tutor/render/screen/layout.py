"""How the rows between the header and the knobs are shared out."""

from dataclasses import dataclass

SMALLEST = (60, 18)
WIDE = 100  # from this many columns the text sits beside the charts
GUTTER = 3


@dataclass(frozen=True)
class Layout:
    text: tuple[int, int]  # width and rows
    picture: tuple[int, int]
    risks: tuple[int, int]
    is_beside: bool = False  # the text is left of the charts, which are stacked


def is_too_small(size: tuple[int, int]) -> bool:
    return size[0] < SMALLEST[0] or size[1] < SMALLEST[1]


def arrange(width: int, rows: int, zoom: str) -> Layout:
    """`width` leaves out the margin of one column on each side."""
    if zoom == "text":
        return Layout((min(width, WIDE), rows), (0, 0), (0, 0))
    if width + 2 >= WIDE and not zoom:
        text = min(max(width * 2 // 5, 44), 76)
        charts = width - text - GUTTER
        return Layout((text, rows - 1), (charts, rows // 2), (charts, rows // 2), is_beside=True)
    charts = rows if zoom else min(max(rows // 2, min(10, rows - 5)), 20)
    left = (width - 2) // 2
    return Layout((width, rows - charts), (left, charts), (width - 2 - left, charts))
