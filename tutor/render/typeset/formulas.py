"""A formula's place on the page: within a line, or displayed on lines of its own."""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from tutor.core.text import Line, text_of, width_of
from tutor.render.typeset.flow import UNLIMITED, Cost, Run, flow, indented, widest_unit, widest_word
from tutor.render.typeset.rendering import Rendering, ShownFormula

_INDENT = 4
_HANG = 2
_PLAIN_FORMULA = re.compile("[A-Za-z0-9]{1,20}")  # the commonest kind, which needs no LaTeX reader to be loaded


def line_of(token: Token) -> int:
    return token.map[0] if token.map else 0


def formula_runs(formula: Token, rendering: Rendering) -> Sequence[Run]:
    """Typeset a formula within a line. One that can't be converted shows as its source."""
    if _PLAIN_FORMULA.fullmatch(formula.content):
        return [(formula.content, "math", Cost.WORD)]
    rows = _converted(formula, rendering, is_display=False)
    if rows is None:
        return [(rendering.shown(f"${' '.join(formula.content.split())}$"), "code", Cost.CLAUSE)]
    runs = rows[0]
    rendering.formulas.append(ShownFormula(line_of(formula), "".join([run[0] for run in runs]), is_display=False))
    return runs


def display_lines(formula: Token, width: int, rendering: Rendering) -> list[Line]:
    """Typeset a formula on lines of its own: drawn whole and tall if it fits, and otherwise flat and broken."""
    rows = _converted(formula, rendering, is_display=True)
    if rows is None:
        return flow([(rendering.shown(f"$${' '.join(formula.content.split())}$$"), "code", Cost.WORD)], width)
    is_read_aloud = width >= UNLIMITED // 2
    lines = None if is_read_aloud else _drawn_lines(formula.content, width, rendering.ascii_only)
    if lines is None:
        for row in rows:
            check_fit(row, width, rendering, line_of(formula))
        lines = _broken_lines(rows, width)
    rendering.formulas.append(ShownFormula(line_of(formula), "\n".join(map(text_of, lines)), is_display=True))
    return lines


def _drawn_lines(source: str, width: int, ascii_only: bool) -> list[Line] | None:
    """Give the best drawing of a display that fits the width, if any does."""
    from tutor.render.typeset.tall import drawings  # many screens have no display

    for drawing in drawings(source, ascii_only):
        needed = max(map(width_of, drawing), default=0)
        if needed <= width:
            return [indented(row, min(_INDENT, width - needed)) for row in drawing]
    return None


def _broken_lines(rows: Sequence[Sequence[Run]], width: int) -> list[Line]:
    widest_term = max([1, *map(widest_unit, rows)])
    spare = max(0, width - widest_term)
    hang = min(_HANG, spare)
    indent = min(_INDENT, spare - hang)
    # Lines are scarcer than columns: the indent goes if that saves one.
    layouts = [
        [indented(part, by) for row in rows for part in flow(row, width - by, hang)]
        for by in (indent, min(indent, 2), 0)
    ]
    return min(layouts, key=len)


def _converted(formula: Token, rendering: Rendering, is_display: bool) -> Sequence[Sequence[Run]] | None:
    """Give a formula's rows, each on one line, or else note its faults."""
    from tutor.render.typeset.latex.conversion import convert

    if error := formula.meta["fault"]:
        rendering.fault(line_of(formula), error.cause, error.remedy)
        return None
    conversion = convert(formula.content, is_display, rendering.ascii_only)
    for offset, error in conversion.faults:
        rendering.fault(line_of(formula) + offset, error.cause, error.remedy)
    return None if conversion.faults else conversion.rows


def check_fit(runs: Sequence[Run], width: int, rendering: Rendering, line: int) -> None:
    """Add a fault if a formula would have to be cut where it has no space."""
    needed = widest_word("".join([text for text, _, _ in runs]))
    if needed > width:
        cause = f"a part of this formula with no space in it needs {needed} columns and has {width}"
        rendering.fault(line, cause, "shorten it, or give a part of it a name")
