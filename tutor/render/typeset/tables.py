"""Tables: columns two spaces apart under a ruled header, with cells that wrap."""

from collections.abc import Sequence
from itertools import zip_longest

from markdown_it.token import Token

from tutor.core.text import Line, Span, width_of
from tutor.render.typeset.flow import UNLIMITED, Cost, Run, flow, widest_unit
from tutor.render.typeset.formulas import line_of
from tutor.render.typeset.inline import inline_runs
from tutor.render.typeset.rendering import Rendering

_GAP = 2
_Row = list[list[Run]]


def table_lines(tokens: Sequence[Token], width: int, rendering: Rendering) -> list[Line]:
    """Typeset a table. One that is too wide is a fault, and shows as a record for each row."""
    rows: list[_Row] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(inline_runs(token.children or [], width, rendering, "strong" if len(rows) == 1 else ""))
    columns = list(zip(*rows, strict=True))
    least = [max(1, *map(widest_unit, column)) for column in columns]
    needed = sum(least) + _GAP * (len(columns) - 1)
    if needed > width:
        cause = f"this table needs {needed} columns and has {width}"
        rendering.fault(line_of(tokens[0]), cause, "drop a column or shorten the longest words")
        return _records(rows, width)
    natural = [max([width_of(line) for cell in column for line in flow(cell, UNLIMITED)]) for column in columns]
    widths = _column_widths(least, natural, width - needed)
    aligns = [str(token.attrs.get("style", "")) for token in tokens if token.type == "th_open"]
    header, *body = [_row_lines(row, widths, aligns) for row in rows]
    rule = (" " * _GAP).join([rendering.glyph("─", "-") * size for size in widths])
    head = [*header, ((rule, "muted"),)] if any(header) else []
    return [*head, *[line for row in body for line in row]]


def _column_widths(least: list[int], natural: list[int], spare: int) -> list[int]:
    """Give the spare room first to the columns that need little of it, so that few have to wrap."""
    widths = least.copy()
    order = sorted(range(len(least)), key=lambda column: natural[column] - least[column])
    for served, column in enumerate(order):
        extra = max(0, min(natural[column] - least[column], spare // (len(order) - served)))
        widths[column] += extra
        spare -= extra
    return widths


def _row_lines(row: _Row, widths: list[int], aligns: list[str]) -> list[Line]:
    lines = []
    for parts in zip_longest(*map(flow, row, widths), fillvalue=()):
        spans: list[Span] = []
        owed = 0  # spaces, which are written only if text follows them
        for part, size, align in zip(parts, widths, aligns, strict=True):
            spare = size - width_of(part)
            before = {"text-align:right": spare, "text-align:center": spare // 2}.get(align, 0)
            owed += before
            if part:
                spans += [(" " * owed, ""), *part] if owed else part
                owed = 0
            owed += spare - before + _GAP
        lines.append(tuple(spans))
    return lines


def _records(rows: list[_Row], width: int) -> list[Line]:
    """Write a table as a paragraph of `header: cell` lines for each row."""
    header, *body = rows
    lines: list[Line] = []
    for row in body or [[[] for _ in header]]:
        for name, cell in zip(header, row, strict=True):
            lines += flow([*name, (": ", "", Cost.WORD), *cell] if name else cell, width)
        lines.append(())
    return lines
