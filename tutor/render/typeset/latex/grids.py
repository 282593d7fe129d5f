"""Matrices, cases and aligned rows, written on one line."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from tutor.core.transliterate import formula_to_ascii
from tutor.render.typeset.latex.atoms import COMMA, INFIX, QUAD, SPACE, Atom, Atoms, CellRow, Kind
from tutor.render.typeset.latex.environments import FENCES
from tutor.render.typeset.latex.spacing import joined

_SEMICOLON = Atom(Kind.COMMA, ";")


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
