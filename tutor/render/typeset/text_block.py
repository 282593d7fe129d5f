"""The pieces of a typeset text, between which a page may end."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tutor.core.text import Line

BlockKind = Literal[
    "paragraph",  # running text, which may be wrapped again
    "item",  # running text with a margin or with breaks of its own: a list's item, a quotation, a footnote
    "heading",
    "formula",  # a displayed one
    "rows",  # lines that are no sentences, such as code or a table
]


@dataclass(frozen=True)
class TextBlock:
    kind: BlockKind
    lines: tuple[Line, ...]
    is_tight: bool = False  # no blank line parts it from the block before
    source_line: int = 0  # counted from 0


def stacked_lines(blocks: Iterable[TextBlock]) -> list[Line]:
    """Set blocks one below another."""
    lines: list[Line] = []
    for block in blocks:
        if lines and not block.is_tight:
            lines.append(())
        lines += block.lines
    return lines
