"""Cutting typeset text between its sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tutor.core.text import Line, Span, text_of
from tutor.render.typeset import wrap
from tutor.render.typeset.text_block import TextBlock

Blocks = tuple[TextBlock, ...]

_SENTENCE_END = re.compile(r"""[.?!][”’"')\]]*(?: +|$)|[。？！]""")
_ABBREVIATION = re.compile(r"(?:\b(?:e\.g|i\.e|cf|vs|al|eq|fig|dr|mrs?|prof)|^\W*\d+|\.)$", re.IGNORECASE)
_MARGIN = re.compile(r"[ │|]*")


class Cut(NamedTuple):
    """A place in some blocks, with the number of rows that the text before it takes."""

    rows: int
    block: int
    row: int  # in the block; one past the last is the block's end
    column: int = 0


def carries_on(before: TextBlock, block: TextBlock) -> bool:
    """Say whether a block goes on with the sentence of the one before: as its formula, or after its formula."""
    if block.kind == "formula":
        return True
    if before.kind != "formula" or block.kind not in ("paragraph", "item"):
        return False
    return text_of(before.lines[-1]).rstrip().endswith(",") or text_of(block.lines[0])[:1].islower()


def sentence_cuts(blocks: Blocks) -> Iterator[Cut]:
    """Yield each place where one sentence has ended and another begins."""
    for index, top, block in _placed(blocks):
        if block.kind in ("paragraph", "item"):
            yield from (Cut(top + rows, index, row, column) for rows, row, column in _ends_within(block))
        if index + 1 < len(blocks) and block.kind != "heading" and not carries_on(block, blocks[index + 1]):
            yield Cut(top + len(block.lines), index, len(block.lines))


def line_cuts(blocks: Blocks, page_rows: int) -> Iterator[Cut]:
    """Yield the end of each line, but none within a formula that a page can hold: it could halve a fraction."""
    for index, top, block in _placed(blocks):
        height = len(block.lines)
        first = height if block.kind == "formula" and height <= page_rows else 1
        yield from (Cut(top + row, index, row) for row in range(first, height + 1))


def split(blocks: Blocks, cut: Cut, width: int) -> tuple[Blocks, Blocks]:
    """Give the blocks before a cut and those after it."""
    block = blocks[cut.block]
    head = list(block.lines[: cut.row])
    tail = list(block.lines[cut.row :])
    if cut.column:
        left, right = _parted(tail[0], cut.column)
        head.append(left)
        tail[0] = (*_margin_of(block, cut.row), *right)
        if block.kind == "paragraph":
            tail = list(wrap(tuple(span for line in tail for span in (*line, (" ", ""))), width))
    while tail and not text_of(tail[0]).strip():
        del tail[0]
    rest = (replace(block, lines=tuple(tail)),) if tail else ()
    return (*blocks[: cut.block], replace(block, lines=tuple(head))), (*rest, *blocks[cut.block + 1 :])


def _placed(blocks: Blocks) -> Iterator[tuple[int, int, TextBlock]]:
    """Yield each block after its index and the number of rows above it."""
    top = 0
    for index, block in enumerate(blocks):
        if index and not block.is_tight:
            top += 1
        yield index, top, block
        top += len(block.lines)


def _ends_within(block: TextBlock) -> Iterator[tuple[int, int, int]]:
    """Yield the rows taken up to each sentence's end but the last, and the row and column at which the next begins."""
    texts = [text_of(line).rstrip() for line in block.lines]
    for row, text in enumerate(texts):
        for end in _SENTENCE_END.finditer(text):
            is_last_on_line = end.end() == len(text)
            following = " ".join(texts[row + 1 : row + 3]).lstrip(" │|") if is_last_on_line else text[end.end() :]
            if not following or following[0].islower() or _ABBREVIATION.search(text[: end.start()]):
                continue
            yield (row + 1, row + 1, 0) if is_last_on_line else (row + 1, row, end.end())


def _parted(line: Line, column: int) -> tuple[Line, Line]:
    left: list[Span] = []
    right: list[Span] = []
    for text, style in line:
        left.append((text[:column], style))
        right.append((text[column:], style))
        column = max(0, column - len(text))
    return _without_empty(left), _without_empty(right)


def _without_empty(spans: Sequence[Span]) -> Line:
    return tuple(span for span in spans if span[0])


def _margin_of(block: TextBlock, row: int) -> Line:
    """Give what goes before the rest of a line: a quotation's bar, or the blanks under a bullet."""
    if block.kind != "item" or len(block.lines) == 1:
        return ()
    model = block.lines[max(row, 1)]  # the first line has the bullet itself
    margin = _MARGIN.match(text_of(model))
    return _parted(model, margin.end() if margin else 0)[0]
