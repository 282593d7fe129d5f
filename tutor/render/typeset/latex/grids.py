"""Matrices, cases and aligned rows: flat within a line, and tall in a display."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, zip_longest

from tutor.core.text import Line, Span, width_of
from tutor.core.transliterate import formula_to_ascii
from tutor.render.typeset.flow import UNLIMITED, Cost, flow, indented
from tutor.render.typeset.latex.atoms import COMMA, INFIX, QUAD, SPACE, Atom, Atoms, CellRow, Kind
from tutor.render.typeset.latex.environments import FENCES
from tutor.render.typeset.latex.spacing import atom_runs, joined

_TALL = {"[": "⎡⎢⎣", "]": "⎤⎥⎦", "(": "⎛⎜⎝", ")": "⎞⎟⎠", "{": "⎧⎪⎩", "}": "⎫⎪⎭", "|": "│││", "‖": "‖‖‖"}
_BRACE_POINTS = {"⎧": "⎨", "⎫": "⎬"}
_SEMICOLON = Atom(Kind.COMMA, ";")
_STAND_IN = "\0"  # for a grid, while the atoms around it are spaced; no formula can hold it


def with_rows_joined(rows: Sequence[CellRow]) -> Atoms:
    """Join aligned rows into one, with a semicolon between those that are separate formulas."""
    atoms: list[Atom] = []
    for row in rows:
        if atoms and not _carries_on(row):
            atoms.append(SPACE if atoms[-1].kind in (Kind.COMMA, Kind.STOP, *INFIX) else _SEMICOLON)
        joined_row: list[Atom] = []
        for index, cell in enumerate(row):
            if index:
                joined_row.append(SPACE if index % 2 else QUAD)  # every second & starts another formula
            joined_row += cell
        # After a \quad that only indents a row, its minus would read as the sign of a new formula.
        atoms += dropwhile(lambda atom: atom.is_blank, joined_row) if atoms else joined_row
    return tuple(atoms)


def separate_rows(rows: Sequence[CellRow]) -> Iterator[Atoms]:
    """Yield aligned rows that have no room to be aligned. One that carries on from the row above is indented."""
    for index, row in enumerate(rows):
        atoms = with_rows_joined([row])
        yield (Atom(Kind.ORDINARY, " "), *atoms) if index and _carries_on(row) else atoms


def _carries_on(row: CellRow) -> bool:
    atoms = [atom for cell in row for atom in cell if not atom.is_blank]
    if atoms and atoms[0].text == "−":  # which may as well be the sign of a new formula
        return not row[0] and all(atom.kind is not Kind.RELATION for atom in atoms)
    return bool(atoms) and atoms[0].kind in INFIX


def flattened(atoms: Sequence[Atom]) -> Atoms:
    """Put each grid on one line: [a b; c d]."""
    return tuple(part for atom in atoms for part in (_flat_grid(atom) if atom.kind is Kind.GRID else (atom,)))


def _flat_grid(grid: Atom) -> Atoms:
    rows = [[flattened(cell) for cell in row] for row in grid.rows]
    lines = [_flat_case(row) for row in rows] if grid.text == "cases" else _flat_matrix(rows)
    atoms = [atom for line in lines for atom in (_SEMICOLON, *line)][1:]
    opening, closing = FENCES[grid.text]
    return (Atom(Kind.OPEN, opening), *atoms, Atom(Kind.CLOSE, closing, grid.sub, grid.sup))


def _flat_case(cells: list[Atoms]) -> list[Atom]:
    atoms: list[Atom] = []
    for cell in filter(None, cells):
        if atoms and cell[0].kind not in (Kind.TEXT, Kind.RELATION, Kind.COMMA) and atoms[-1].kind is not Kind.COMMA:
            atoms.append(COMMA)
        atoms += [SPACE, *cell] if atoms else cell
    return atoms


def _flat_matrix(rows: list[list[Atoms]]) -> list[list[Atom]]:
    texts = [[joined(cell) for cell in row] for row in rows]
    # Commas, where a space would not tell the entries apart: [a + b, c] and [1, −2].
    has_gaps = any(" " in formula_to_ascii(text) or not text for row in texts for text in row)
    has_signs = any(text.startswith(("−", "+", "±")) for row in texts for text in row[1:])
    separator = ", " if has_gaps or has_signs else " "
    return [[Atom(Kind.ORDINARY, separator.join(row))] for row in texts]


def drawn_display(rows: Sequence[CellRow], ascii_only: bool) -> tuple[Line, ...]:
    """Draw a display at its best, with its rows aligned at their first &."""
    left_sides = [_drawn_row(row[0], ascii_only) if len(row) > 1 else [] for row in rows]
    widths = [max(map(width_of, side), default=0) for side in left_sides]
    margin = max(widths, default=0)
    lines: list[Line] = []
    for row, width in zip(rows, widths, strict=True):
        atoms = with_rows_joined([row])
        indent = margin - width if len(row) > 1 else 0
        if len(row) > 1 and not row[0] and margin:  # spaced as though the left side were there
            atoms = (Atom(Kind.ORDINARY, " " * margin), *atoms)
            indent = 0
        lines += [indented(line, indent) for line in _drawn_row(atoms, ascii_only)]
    return tuple(lines)


def _one_line(atoms: Sequence[Atom], ascii_only: bool) -> Line:
    return flow(atom_runs(flattened(atoms), ascii_only), UNLIMITED)[0]


def _is_tall(atom: Atom) -> bool:
    return atom.kind is Kind.GRID and len(atom.rows) > 1


def _drawn_row(atoms: Atoms, ascii_only: bool) -> list[Line]:
    line = _one_line([Atom(Kind.ORDINARY, _STAND_IN) if _is_tall(atom) else atom for atom in atoms], ascii_only)
    grids = [_tall_grid(atom, ascii_only) for atom in atoms if _is_tall(atom)]
    if not grids:
        return [line]
    blocks: list[list[Line]] = []
    for text, style in line:
        for index, part in enumerate(text.split(_STAND_IN)):
            if index:
                blocks.append(grids.pop(0))
            blocks.append([((part, style),)])
    middle = (max(map(len, blocks)) - 1) // 2
    return _side_by_side([[()] * (middle - (len(block) - 1) // 2) + block for block in blocks])


def _tall_grid(grid: Atom, ascii_only: bool) -> list[Line]:
    height = len(grid.rows)
    is_cases = grid.text == "cases"
    opening, closing = FENCES[grid.text]
    blocks = [_tall_bracket(opening, height, ascii_only)]
    for index, cells in enumerate(zip_longest(*grid.rows, fillvalue=())):
        column = [_one_line(cell, ascii_only) for cell in cells]
        if is_cases:
            blocks.append([indented(line, 2 if index else 1) for line in column])
        else:
            width = max(map(width_of, column)) + (2 if index else 0)
            blocks.append([indented(line, width - width_of(line)) for line in column])
    if not is_cases:
        blocks.append(_tall_bracket(closing, height, ascii_only))
    sup = _one_line([Atom(Kind.ORDINARY, grid.sup)], ascii_only)
    sub = _one_line([Atom(Kind.ORDINARY, grid.sub)], ascii_only)
    return _side_by_side([*blocks, [sup, *[()] * (height - 2), sub]])


def _tall_bracket(bracket: str, height: int, ascii_only: bool) -> list[Line]:
    top, middle, bottom = [formula_to_ascii(bracket)] * 3 if ascii_only else list(_TALL[bracket])
    pieces = [top, *[middle] * (height - 2), bottom]
    if top in _BRACE_POINTS and height > 2:
        pieces[(height - 1) // 2] = _BRACE_POINTS[top]
    return [((piece, "math"),) for piece in pieces]


def _side_by_side(blocks: list[list[Line]]) -> list[Line]:
    widths = [max(map(width_of, block)) for block in blocks]
    lines = []
    for parts in zip_longest(*blocks, fillvalue=()):
        spans: list[Span] = []
        for part, width in zip(parts, widths, strict=True):
            spans += [*part, (" " * (width - width_of(part)), "math")]
        lines += flow([(text, style, Cost.WORD) for text, style in spans], UNLIMITED)
    return lines
