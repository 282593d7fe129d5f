"""Matrices, cases and aligned rows: flat within a line, and tall in a display."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tutor.core.text import Line, Span, width_of
from tutor.core.transliterate import to_ascii
from tutor.render.typeset.flow import flow, indented
from tutor.render.typeset.job import UNLIMITED
from tutor.render.typeset.latex.atoms import INFIX, QUAD, SPACE, Atom, Atoms, Kind, Row, Rows
from tutor.render.typeset.latex.spacing import joined, runs_of

ALIGNED = ("aligned", "align", "align*", "split", "gathered", "gather", "gather*", "equation", "equation*")
FENCES = {
    **dict.fromkeys(["matrix", "smallmatrix", "bmatrix"], ("[", "]")),
    "pmatrix": ("(", ")"),
    "vmatrix": ("|", "|"),
    "Vmatrix": ("‖", "‖"),
    "cases": ("{", "}"),
}
_TALL = {"[": "⎡⎢⎣", "]": "⎤⎥⎦", "(": "⎛⎜⎝", ")": "⎞⎟⎠", "{": "⎧⎪⎩", "|": "│││", "‖": "‖‖‖"}
_SEMICOLON = Atom(Kind.COMMA, ";")
_STAND_IN = "\0"  # for a grid, while the atoms around it are spaced; no formula can hold it


def with_rows_joined(rows: Sequence[Row]) -> Atoms:
    """Aligned rows as one."""
    atoms: list[Atom] = []
    for row in rows:
        if atoms and not _carries_on(row):
            atoms += [SPACE] if atoms[-1].kind in (Kind.COMMA, Kind.STOP, *INFIX) else [_SEMICOLON]
        for index, cell in enumerate(row):
            atoms += [SPACE if index % 2 else QUAD, *cell] if index else cell
    return tuple(atoms)


def separate_rows(rows: Rows) -> Iterator[Atoms]:
    """Aligned rows with no room to be aligned. One that carries on from the row above is indented."""
    for index, row in enumerate(rows):
        atoms = with_rows_joined([row])
        yield (Atom(Kind.ORDINARY, " "), *atoms) if index and _carries_on(row) else atoms


def _carries_on(row: Row) -> bool:
    atoms = [atom for cell in row for atom in cell if atom.kind not in (Kind.SPACE, Kind.QUAD)]
    if atoms and atoms[0].text == "−":  # which may as well be the sign of a new formula
        return not row[0] and all(atom.kind is not Kind.RELATION for atom in atoms)
    return bool(atoms) and atoms[0].kind in INFIX


def flattened(atoms: Sequence[Atom]) -> Atoms:
    """With each grid on one line: [a b; c d]."""
    return tuple(part for atom in atoms for part in (_flat(atom) if atom.kind is Kind.GRID else (atom,)))


def _flat(grid: Atom) -> Atoms:
    rows = [[flattened(cell) for cell in row] for row in grid.cells]
    atoms: list[Atom] = []
    if grid.text == "cases":
        for row in rows:
            atoms += [_SEMICOLON] if atoms else []
            for index, cell in enumerate(row):
                if index and cell and cell[0].kind is not Kind.TEXT and atoms and atoms[-1].kind is not Kind.COMMA:
                    atoms.append(Atom(Kind.COMMA, ","))
                atoms += [SPACE, *cell] if index else cell
    else:
        texts = [[joined(cell) for cell in row] for row in rows]
        # Commas, where a space would not tell the entries apart: [a + b, c] and [1, −2].
        spaced = any(" " in to_ascii(text) or not text for row in texts for text in row)
        spaced |= any(text.startswith(("−", "+", "±")) for row in texts for text in row[1:])
        for line in texts:
            atoms += [_SEMICOLON] if atoms else []
            atoms.append(Atom(Kind.ORDINARY, (", " if spaced else " ").join(line)))
    opening, closing = FENCES[grid.text]
    return (Atom(Kind.OPEN, opening), *atoms, Atom(Kind.CLOSE, closing, grid.sub, grid.sup))


def picture(rows: Rows, ascii_only: bool) -> tuple[Line, ...]:
    """A display at its best, with its rows aligned at their first &."""
    lefts = [_drawn(row[0], ascii_only) if len(row) > 1 else [] for row in rows]
    widths = [max(map(width_of, left), default=0) for left in lefts]
    margin = max(widths, default=0)
    lines: list[Line] = []
    for row, width in zip(rows, widths, strict=True):
        atoms = with_rows_joined([row])
        if len(row) > 1 and not row[0] and margin:  # spaced as though the left side were there
            atoms = (Atom(Kind.ORDINARY, " " * margin), *atoms)
            width = margin
        lines += [indented(line, margin - width if len(row) > 1 else 0) for line in _drawn(atoms, ascii_only)]
    return tuple(lines)


def _line(atoms: Sequence[Atom], ascii_only: bool) -> Line:
    return flow(runs_of(atoms, ascii_only), UNLIMITED)[0]


def _drawn(atoms: Atoms, ascii_only: bool) -> list[Line]:
    def is_tall(atom: Atom) -> bool:
        return atom.kind is Kind.GRID and len(atom.cells) > 1

    line = _line(flattened([Atom(Kind.ORDINARY, _STAND_IN) if is_tall(atom) else atom for atom in atoms]), ascii_only)
    grids = [_tall(atom, ascii_only) for atom in atoms if is_tall(atom)]
    if not grids:
        return [line]
    blocks: list[list[Line]] = []
    for text, style in line:
        for index, part in enumerate(text.split(_STAND_IN)):
            blocks += [grids.pop(0)] if index else []
            blocks.append([((part, style),)])
    height = max(map(len, blocks))
    return _beside([[()] * ((height - 1) // 2 - (len(block) - 1) // 2) + block for block in blocks])


def _tall(grid: Atom, ascii_only: bool) -> list[Line]:
    height = len(grid.cells)
    is_cases = grid.text == "cases"
    opening, closing = FENCES[grid.text]
    blocks = [_fence(opening, height, ascii_only)]
    for index, cells in enumerate(zip_longest(*grid.cells, fillvalue=())):
        column = [_line(flattened(cell), ascii_only) for cell in cells]
        width = max(map(width_of, column))
        gap = 2 if index else int(is_cases)
        blocks.append([indented(line, gap + (0 if is_cases else width - width_of(line))) for line in column])
    if not is_cases:
        blocks.append(_fence(closing, height, ascii_only))
    sup, sub = [_line([Atom(Kind.ORDINARY, text)], ascii_only) for text in (grid.sup, grid.sub)]
    return _beside([*blocks, [sup, *[()] * (height - 2), sub]])


def _fence(bracket: str, height: int, ascii_only: bool) -> list[Line]:
    top, middle, bottom = [to_ascii(bracket)] * 3 if ascii_only else list(_TALL[bracket])
    pieces = [top, *[middle] * (height - 2), bottom]
    if top == "⎧" and height > 2:
        pieces[(height - 1) // 2] = "⎨"
    return [((piece, "math"),) for piece in pieces]


def _beside(blocks: list[list[Line]]) -> list[Line]:
    widths = [max(map(width_of, block)) for block in blocks]
    lines = []
    for parts in zip_longest(*blocks, fillvalue=()):
        spans: list[Span] = []
        for part, width in zip(parts, widths, strict=True):
            spans += [*part, (" " * (width - width_of(part)), "math")]
        lines += flow([(text, style, 0) for text, style in spans], UNLIMITED)
    return lines
