"""The axes of a chart, with their ticks and labels."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len

from tutor.core.text import Line, Span
from tutor.core.view import Axis
from tutor.render.charts.scale import Scale, Tick
from tutor.render.charts.styles import Glyphs, lettered

SHORT_NAME = 7  # also the least margin of a tall chart, so that stacked ones line up
TALL = 12  # from this many rows, x labels get a row of their own
LABEL_GAP = 3  # the fewest columns between x labels


@dataclass(frozen=True)
class AxesLayout:
    across: Scale
    up: Scale
    left: tuple[Span, ...]  # for each row of the canvas, from the top
    bottom: tuple[Line, ...]


@lru_cache(maxsize=32)
def lay_out_axes(x: Axis, y: Axis, width: int, height: int, glyphs: Glyphs) -> AxesLayout:
    """Share out a size between the axes and the canvas that they enclose."""
    y_line, y_tick, corner, x_line, x_tick = "|++-+" if glyphs == "ascii" else "│┤└─┬"
    is_tall = height >= TALL
    rows = max(1, height - 2 if is_tall else height - 1)
    has_zero_row = y.log and y.has_zero_row and y.low < 1 and rows > 2
    up = Scale(y, rows, first=1 if has_zero_row else 0)
    labels = _row_labels(up)
    if has_zero_row:
        labels[0] = lettered("≈0", glyphs)

    # A short name heads the row of x labels, and a long one goes between them.
    name = lettered(x.label, glyphs)
    heading = name if cell_len(name) <= SHORT_NAME else ""
    inner_name = "" if heading.strip() else name
    margin = max(SHORT_NAME if is_tall else 2, cell_len(heading), *map(len, labels.values()))
    heading = " " * (margin - cell_len(heading)) + heading
    across = Scale(x, max(1, width - margin - 1))

    left: list[Span] = []
    for row in reversed(range(rows)):
        label = labels[row] + y_tick if row in labels else y_line
        left.append((label.rjust(margin + 1), "muted"))

    bottom: tuple[Line, ...]
    if is_tall:
        ticks, lettering = _column_labels(across, inner_name, filler=" ")
        rule = "".join(x_tick if cell in ticks else x_line for cell in range(across.cells))
        bottom = (((" " * margin + corner + rule, "muted"),), ((heading, ""), (" " + lettering, "muted")))
    else:
        _, lettering = _column_labels(across, inner_name, filler=x_line.replace("-", "_"))  # a dash would be a minus
        bottom = (((heading, ""), (corner + lettering, "muted")),)
    return AxesLayout(across, up, tuple(left), bottom)


def _row_labels(scale: Scale) -> dict[int, str]:
    """Choose the most ticks that leave room between them, and give their labels by row."""
    least_gap = 2 if scale.axis.log or scale.cells < TALL else 3
    for ticks in scale.tick_choices():
        if all(above - below >= least_gap for (below, _), (above, _) in pairwise(ticks)):
            return dict(ticks)
    return {}


def _column_labels(scale: Scale, name: str, filler: str) -> tuple[set[int], str]:
    """Choose ticks, and give their cells and a row of their labels, with the name in the last gap that holds it."""
    name = f" {name} " if name and cell_len(name) + 2 <= scale.cells else ""
    for ticks in (*scale.tick_choices(), []):
        gaps = _gaps(ticks, scale.cells)
        wide = [index for index, gap in enumerate(gaps) if gap >= cell_len(name)]
        if min(gaps) >= 0 and all(gap >= LABEL_GAP for gap in gaps[1:-1]) and wide:
            break
    fills = [filler * gap for gap in gaps]
    spare = gaps[wide[-1]] - cell_len(name)
    fills[wide[-1]] = filler * (spare // 2) + name + filler * (spare - spare // 2)
    labels = [*(label for _, label in ticks), ""]
    lettering = "".join(fill + label for fill, label in zip(fills, labels, strict=True))
    return {cell for cell, _ in ticks}, lettering


def _gaps(ticks: list[Tick], cells: int) -> list[int]:
    """Measure the room before, between and after labels that are centred on their ticks. An overlap is negative."""
    gaps = []
    end = 0
    for cell, label in ticks:
        start = min(max(0, cell - len(label) // 2), cells - len(label))
        gaps.append(start - end)
        end = start + len(label)
    return [*gaps, cells - end]
