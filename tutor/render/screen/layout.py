"""How the rows between the header and the knobs are shared out."""

from dataclasses import dataclass

SMALLEST = (60, 18)
WIDE = 100  # from this many columns the text sits beside the charts
TALL = 28  # from this many rows to share, one is left blank above and one below
GUTTER = 3


@dataclass(frozen=True, kw_only=True)
class ScreenLayout:
    text: tuple[int, int]  # width and rows
    picture: tuple[int, int] = (0, 0)
    risks: tuple[int, int] = (0, 0)
    margin: int = 0  # blank rows above, and as many below
    is_beside: bool = False  # the text is left of the charts, which are stacked


def is_too_small(size: tuple[int, int]) -> bool:
    """Say whether a terminal is too small for the lesson to be drawn."""
    return size[0] < SMALLEST[0] or size[1] < SMALLEST[1]


def arrange(width: int, rows: int, zoom: str) -> ScreenLayout:
    """Share out the room. `width` leaves out the margin of one column on each side."""
    margin = 1 if rows >= TALL else 0
    rows -= 2 * margin
    if zoom == "text":
        return ScreenLayout(text=(min(width, WIDE), rows), margin=margin)
    if width + 2 >= WIDE and not zoom:
        text_width = min(max(width * 2 // 5, 44), 76)
        chart = (width - text_width - GUTTER, rows // 2)
        return ScreenLayout(text=(text_width, rows - 1), picture=chart, risks=chart, margin=margin, is_beside=True)
    chart_rows = rows if zoom else min(max(rows // 2, min(10, rows - 5)), 20)
    left = (width - 2) // 2
    return ScreenLayout(
        text=(width, rows - chart_rows),
        picture=(left, chart_rows),
        risks=(width - 2 - left, chart_rows),
        margin=margin,
    )
