"""The rows of a table, where a bar may end a cell or belong to a formula."""

import re
from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.render.typeset.source.passages import Passage, inline_passages
from tutor.render.typeset.source.text import IndexedText

_RULE_CHARACTERS = re.compile(r"^[-:| \t>]+$", re.MULTILINE)
_RULE_CELL = re.compile(r"\s*:?-+:?\s*")
_BAR = re.compile(r"(?<!\\)\|")
_LEADING_BAR = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?\|")


def table_rows(source: IndexedText) -> Iterator[tuple[int, int]]:
    """Yield the line of each row of each table, with the number of columns that the table has."""
    line = 0
    for rule in _RULE_CHARACTERS.finditer(source.text):
        rule_line = source.line_of(rule.start())
        cells = rule[0].strip(" \t>").strip("|").split("|")
        if rule_line <= line or "|" not in rule[0] or not all(map(_RULE_CELL.fullmatch, cells)):
            continue
        line = rule_line - 1
        while line < source.line_count and "|" in source.text[source.line_start(line) : source.line_end(line)]:
            yield line, len(cells)
            line += 1


def row_passages(source: IndexedText, line: int, column_count: int) -> list[Passage]:
    """Find the passages of one row. A bar within a formula or code is its own, unless the row needs it for a cell."""
    start = source.line_start(line)
    end = source.line_end(line)
    bars = _dividing_bars(source.text, start, end)
    passages = list(inline_passages(source, start, end, limit=end))
    covered = {position for passage in passages for position in range(passage.start, passage.end)}
    free_bars = [bar for bar in bars if bar not in covered]
    if len(free_bars) < len(bars) < column_count:
        cells = zip([start, *bars], [*bars, end], strict=True)
        passages = [passage for left, right in cells for passage in inline_passages(source, left, right, limit=right)]
    passages = [_in_a_cell(passage, source.text[passage.start : passage.end]) for passage in passages]
    cause = f"this row has {len(free_bars) + 1} cells, and its table has {counted(column_count, 'column')}"
    fault = TutorError(cause, r"write \| for a bar within a cell")
    passages += [Passage("literal", bar, bar + 1, "|", fault=fault) for bar in free_bars[column_count - 1 :]]
    return sorted(passages, key=lambda passage: passage.start)


def _dividing_bars(text: str, start: int, end: int) -> list[int]:
    """Find a row's bars, but for those at its two ends."""
    if leading := _LEADING_BAR.match(text, start, end):
        start = leading.end()
    last = start + len(text[start:end].rstrip()) - 1
    return [bar.start() for bar in _BAR.finditer(text, start, end) if bar.start() != last]


def _in_a_cell(passage: Passage, typed: str) -> Passage:
    if passage.kind == "code" and _BAR.search(typed):
        return passage._replace(content=_BAR.sub(r"\\|", typed))
    if passage.kind == "formula" and re.search(r"(?<!\\)\\\|", typed):
        cause = r"in a table, \| is a single bar to GitHub and a double one to LaTeX"
        return Passage("literal", passage.start, passage.end, typed, fault=TutorError(cause, r"write \vert or \Vert"))
    return passage._replace(is_display=False)
