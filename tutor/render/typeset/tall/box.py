"""Rectangles of text with a baseline, and the ways to put them together."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tutor.core.text import Line, Span, width_of
from tutor.render.typeset.flow import UNLIMITED, Cost, flow

Alignment = Literal["left", "centre", "right"]


class Box(NamedTuple):
    lines: tuple[Line, ...]  # each fills the width
    width: int
    above: int = 0  # how many lines lie above the baseline
    stretches_brackets: bool = False  # as a fraction does, and a limit or a label on one side does not

    @property
    def below(self) -> int:
        return len(self.lines) - self.above - 1


def line_box(line: Line) -> Box:
    return Box((line,), width_of(line))


def text_box(text: str) -> Box:
    return line_box(((text, "math"),))


def blank(width: int) -> Box:
    return text_box(" " * width)


def column(pieces: Sequence[str], above: int) -> Box:
    """Make a box of one piece of text for each line."""
    return piled([text_box(piece) for piece in pieces], main=above, align="left")


def beside(boxes: Sequence[Box]) -> Box:
    """Set boxes from left to right on one baseline."""
    above = max(box.above for box in boxes)
    below = max(box.below for box in boxes)
    lines: list[list[Span]] = [[] for _ in range(above + 1 + below)]
    for box in boxes:
        [empty] = blank(box.width).lines
        own_lines = [empty] * (above - box.above) + list(box.lines) + [empty] * (below - box.below)
        for line, own in zip(lines, own_lines, strict=True):
            line += own
    return Box(
        lines=tuple(map(tuple, lines)),
        width=sum(box.width for box in boxes),
        above=above,
        stretches_brackets=any(box.stretches_brackets for box in boxes),
    )


def piled(boxes: Sequence[Box], main: int = 0, align: Alignment = "centre") -> Box:
    """Set boxes from top to bottom. The baseline is that of the one at index `main`."""
    width = max(box.width for box in boxes)
    return Box(
        lines=tuple(line for box in boxes for line in widened(box, width, align).lines),
        width=width,
        above=sum(len(box.lines) for box in boxes[:main]) + boxes[main].above,
        stretches_brackets=boxes[main].stretches_brackets,
    )


def widened(box: Box, width: int, align: Alignment) -> Box:
    """Pad a box to a width."""
    spare = width - box.width
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return beside([blank(before), box, blank(spare - before)]) if spare else box


def parted_rows(rows: Sequence[Box]) -> list[Box]:
    """Put a blank line between two rows if a part of either could be taken to belong to the other."""
    result: list[Box] = []
    for row in rows:
        if result and (result[-1].below or row.above):
            result.append(blank(0))
        result.append(row)
    return result


def finished_lines(box: Box) -> tuple[Line, ...]:
    """Give a box's lines with no spaces at their ends, and with neighbouring spans of one style joined."""
    return tuple(flow([(text, style, Cost.WORD) for text, style in line], UNLIMITED)[0] for line in box.lines)
