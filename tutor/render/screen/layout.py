"""How the rows between the header and the knobs are shared out."""

from dataclasses import dataclass

SMALLEST = (60, 18)
WIDE = 100  # from this many columns the text sits beside the charts
TALL = 28  # from this many rows to share, one is left blank above and one below
GUTTER = 3
TALLEST_CHART = 22  # of two that are side by side, and so narrow
LOWEST_CHART = 8  # to which an open question may squeeze them
RULE_ROWS = 1  # under the text


@dataclass(frozen=True, kw_only=True)
class TextRoom:
    """What the text may take, not counting the rule under it."""

    width: int
    fewest_rows: int  # it has these, whatever it needs
    page_rows: int
    question_rows: int  # an open question may take a little more from the charts, so that it is seen whole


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


def text_room(width: int, rows: int, zoom: str) -> TextRoom:
    """Give the text's room. It keeps its pages while the panel is zoomed."""
    rows -= 2 * _margin(rows) + RULE_ROWS
    if zoom == "text":
        return _fixed_room(min(width, WIDE), rows)
    if _is_wide(width):
        return _fixed_room(_column_width(width), rows - 1)
    chart_rows = min(max(rows // 2, min(10, rows - 4)), 16)
    squeezed_rows = max(chart_rows - 2, min(chart_rows, LOWEST_CHART))
    return TextRoom(
        width=width,
        fewest_rows=max(1, rows - TALLEST_CHART),
        page_rows=max(1, rows - chart_rows),
        question_rows=max(1, rows - squeezed_rows),
    )


def arrange(width: int, rows: int, zoom: str, text_rows: int) -> ScreenLayout:
    """Share out the room. `width` leaves out the margin of one column on each side, and `text_rows` counts the rule."""
    margin = _margin(rows)
    rows -= 2 * margin
    if zoom == "text":
        return ScreenLayout(text=(min(width, WIDE), rows), margin=margin)
    if _is_wide(width) and not zoom:
        text_width = _column_width(width)
        chart = (width - text_width - GUTTER, rows // 2)
        return ScreenLayout(text=(text_width, rows - 1), picture=chart, risks=chart, margin=margin, is_beside=True)
    text_rows = 0 if zoom else min(text_rows, rows)
    left = (width - 2) // 2
    return ScreenLayout(
        text=(width, text_rows),
        picture=(left, rows - text_rows),
        risks=(width - 2 - left, rows - text_rows),
        margin=margin,
    )


def _margin(rows: int) -> int:
    return 1 if rows >= TALL else 0


def _is_wide(width: int) -> bool:
    return width + 2 >= WIDE


def _column_width(width: int) -> int:
    return min(max(width * 2 // 5, 48), 76)


def _fixed_room(width: int, rows: int) -> TextRoom:
    rows = max(1, rows)
    return TextRoom(width=width, fewest_rows=rows, page_rows=rows, question_rows=rows)
