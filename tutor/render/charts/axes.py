"""The frame of a chart: axes, ticks and their labels."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len

from tutor.core.text import Line, Span
from tutor.core.view import Axis
from tutor.render.charts.looks import Glyphs, lettered
from tutor.render.charts.scale import Scale

SHORT_NAME = 7  # also the least margin of a tall chart, so that stacked ones line up
TALL = 12  # from this many rows, x labels get a row of their own


@dataclass(frozen=True)
class Frame:
    across: Scale
    up: Scale
    left: tuple[Span, ...]  # for each row of the canvas, from the top
    bottom: tuple[Line, ...]


@lru_cache(maxsize=32)
def frame(x: Axis, y: Axis, width: int, height: int, glyphs: Glyphs) -> Frame:
    wall, notch, corner, ground, tooth = "|++-+" if glyphs == "ascii" else "│┤└─┬"
    is_tall = height >= TALL
    rows = max(1, height - 1 - is_tall)
    up = Scale(y, rows, first=int(y.log and y.low < 1 and rows > 2))
    labels = _row_labels(up) | ({0: lettered("≈0", glyphs)} if up.first else {})
    name = lettered(x.label, glyphs)
    heading = name if cell_len(name) <= SHORT_NAME else ""  # a short name heads the row of labels
    margin = max(SHORT_NAME if is_tall else 2, cell_len(heading), *map(len, labels.values()))
    left = [(labels.get(row, "").rjust(margin) + (notch if row in labels else wall), "muted") for row in range(rows)]
    across, heading = Scale(x, max(1, width - margin - 1)), " " * (margin - cell_len(heading)) + heading
    ticks, lettering = _column_labels(
        across, "" if heading.strip() else name, " " if is_tall else ground.replace("-", "_")
    )
    bottom: list[Line] = [((heading, ""), ((" " if is_tall else corner) + lettering, "muted"))]
    if is_tall:
        teeth = "".join(tooth if cell in ticks else ground for cell in range(across.cells))
        bottom.insert(0, ((" " * margin + corner + teeth, "muted"),))
    return Frame(across, up, tuple(left[::-1]), tuple(bottom))


def _row_labels(scale: Scale) -> dict[int, str]:
    least_gap = 2 if scale.axis.log or scale.cells < TALL else 3
    for ticks in scale.tick_choices():
        if all(above - below >= least_gap for (below, _), (above, _) in pairwise(ticks)):
            return dict(ticks)
    return {}


def _column_labels(scale: Scale, name: str, filler: str) -> tuple[set[int], str]:
    """The ticks' cells and a row of their labels, with the axis's name in the last gap that holds it."""
    name = f" {name} " if name and cell_len(name) + 2 <= scale.cells else ""
    for ticks in (*scale.tick_choices(), []):
        starts = [min(max(0, cell - len(label) // 2), scale.cells - len(label)) for cell, label in ticks]
        ends = [start + len(label) for start, (_, label) in zip(starts, ticks, strict=True)]
        gaps = [start - end for end, start in zip([0, *ends], [*starts, scale.cells], strict=True)]
        wide = [index for index, gap in enumerate(gaps) if gap >= cell_len(name)]
        if min(gaps) >= 0 and min(gaps[1:-1], default=3) >= 3 and wide:
            break
    fills = [filler * gap for gap in gaps]
    spare = gaps[wide[-1]] - cell_len(name)
    fills[wide[-1]] = filler * (spare // 2) + name + filler * (spare - spare // 2)
    labels = [*(label for _, label in ticks), ""]
    return {cell for cell, _ in ticks}, "".join(fill + label for fill, label in zip(fills, labels, strict=True))
