"""Tall boxes among the atoms of a row. Each has a stand-in, so that the row is spaced just as a flat one is."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.render.typeset.latex.atoms import SPACE, Atom, Kind
from tutor.render.typeset.latex.grids import flattened
from tutor.render.typeset.latex.spacing import atom_runs
from tutor.render.typeset.tall.box import Box, beside, blank, line_box

STAND_IN = "\0"  # no formula can hold it


class Piece(NamedTuple):
    atom: Atom
    box: Box | None = None  # what the STAND_IN in the atom stands for
    stands_apart: bool = False  # it needs a space on each side, as a fraction does


def standing_in(box: Box, kind: Kind = Kind.ORDINARY, stands_apart: bool = False) -> Piece:
    """Make a piece that is all box, and is spaced as an atom of this kind."""
    return Piece(Atom(kind, STAND_IN), box, stands_apart)


def spaced_row(pieces: Sequence[Piece], ascii_only: bool, tight: bool = False) -> Box:
    """Set pieces side by side. `tight` is for scripts, which have no space around their signs."""
    tall_boxes = iter([piece.box for piece in pieces if piece.box])
    boxes = [blank(0)]
    for text, style, _ in atom_runs(flattened(_with_spaces(pieces)), ascii_only, tight):
        for index, part in enumerate(text.split(STAND_IN)):
            if index:
                boxes.append(next(tall_boxes))
            boxes.append(line_box(((part, style),)))
    return beside(boxes)


def _with_spaces(pieces: Sequence[Piece]) -> list[Atom]:
    atoms: list[Atom] = []
    for index, piece in enumerate(pieces):
        if index and _need_a_space(pieces[index - 1], piece):
            atoms.append(SPACE)
        atoms.append(piece.atom)
    return atoms


def _need_a_space(left: Piece, right: Piece) -> bool:
    if left.atom.kind is Kind.OPEN or right.atom.kind in (Kind.CLOSE, Kind.COMMA, Kind.STOP):
        return False
    return left.stands_apart or right.stands_apart or left.atom.text == right.atom.text == STAND_IN
