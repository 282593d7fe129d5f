"""A row of atoms as a box: which of them leave the baseline, and where their parts go."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby

from tutor.render.typeset.latex.atoms import LINE_BREAK, Atom, Atoms, Form, Kind, has_bracketed_script
from tutor.render.typeset.latex.neighbours import with_bars_paired
from tutor.render.typeset.tall import signs
from tutor.render.typeset.tall.box import Box, beside, blank, piled, text_box
from tutor.render.typeset.tall.matrices import tall_grid
from tutor.render.typeset.tall.stand_ins import STAND_IN, Piece, spaced_row, standing_in

_NAMES_WITH_LIMITS = ("argmax", "argmin", "inf", "lim", "liminf", "limsup", "max", "min", "plim", "Pr", "sup")


class Stacking(IntEnum):
    """How much of a formula leaves its baseline. A matrix always does."""

    NOTHING = 0
    SPARING = 1  # only braces, and what one line would show with _(...) or ^(...)
    USUAL = 2  # every limit and fraction too, but for a fraction of two numbers
    EVERYTHING = 3


class RowDrawer:
    def __init__(self, stacking: Stacking, ascii_only: bool) -> None:
        self.stacking = stacking
        self.ascii_only = ascii_only

    def row(self, atoms: Sequence[Atom], tight: bool = False) -> Box:
        """Draw atoms side by side. `tight` is for scripts, which have no space around their signs."""
        pieces: list[Piece] = []
        openings: list[int] = []  # where each bracket that is still open lies among the pieces
        for atom in with_bars_paired(self._with_marked_groups_whole(atoms)):
            if atom.kind is Kind.OPEN:
                openings.append(len(pieces))
            elif atom.kind is Kind.CLOSE and openings:
                start = openings.pop()
                if stretched := self._stretched(pieces[start:], closing=atom):
                    pieces[start:] = stretched
                    continue
            pieces.append(self._piece(atom))
        return spaced_row(pieces, self.ascii_only, tight)

    def _inner(self, atoms: Atoms, tight: bool = False) -> Box:
        """Draw a part of a fraction, a cell or a script. As in TeX, what is within them is stacked less."""
        return RowDrawer(min(self.stacking, Stacking.SPARING), self.ascii_only).row(atoms, tight)

    def _note(self, atoms: Atoms, tight: bool = True) -> Box:
        r"""Draw a limit, a label or a script at full size, with a line for each of its \substack."""
        if any(atom.enclosed for atom in atoms):  # which must not be cut
            return self._inner(atoms, tight)
        lines = [tuple(line) for is_break, line in groupby(atoms, lambda atom: atom == LINE_BREAK) if not is_break]
        return piled([self._inner(line, tight) for line in lines or [()]])

    def _flat(self, text: str) -> Box:
        return spaced_row([Piece(Atom(Kind.ORDINARY, text))], self.ascii_only)

    def _stacks(self, flat_text: str, least: Stacking = Stacking.USUAL) -> bool:
        """Say whether to stack something that shows as this text on one line."""
        return self.stacking >= (Stacking.SPARING if has_bracketed_script(flat_text) else least)

    def _with_marked_groups_whole(self, atoms: Sequence[Atom]) -> list[Atom]:
        """Make one atom of each group that has a brace or a note, in place of the brackets that one line gives it."""
        backwards = []
        end = len(atoms)
        while end:
            atom = atoms[end - 1]
            end -= 1
            if atom.enclosed and self.stacking:
                inside = tuple(atoms[end - atom.enclosed : end])
                end -= atom.enclosed + 1
                atom = atom._replace(kind=Kind.ORDINARY, parts=(inside,))
            backwards.append(atom)
        return backwards[::-1]

    def _piece(self, atom: Atom) -> Piece:
        if atom.enclosed and atom.parts:
            return standing_in(self._marked_group(atom), stands_apart=True)
        if self._has_limits(atom):
            kind = Kind.OPERATOR if atom.kind is Kind.FUNCTION else atom.kind
            return standing_in(self._with_limits(atom), kind, stands_apart=atom.kind is not Kind.ORDINARY)
        if box := self._structure(atom):
            is_fenced = atom.kind is Kind.GRID or atom.form is Form.BINOMIAL
            if not is_fenced and (atom.sub or atom.sup):
                opening, closing = (self._bracket(bracket, box) for bracket in "()")
                box = beside([opening, box, closing])
            return standing_in(beside([box, self._scripts(atom, box)]), stands_apart=not is_fenced)
        if self.stacking and has_bracketed_script(atom.sub + atom.sup):
            return Piece(atom._replace(sub="", sup=STAND_IN), self._scripts(atom, blank(0)))
        return Piece(atom)

    def _structure(self, atom: Atom) -> Box | None:
        """Draw a matrix, a fraction or a root without its scripts. Gives None if it is better left on one line."""
        if atom.kind is Kind.GRID and len(atom.rows) > 1:
            return tall_grid(atom.text, [[self._inner(cell) for cell in row] for row in atom.rows], self.ascii_only)
        if atom.form in (Form.FRACTION, Form.BINOMIAL):
            is_number = atom.text.replace("/", "").isdecimal()
            if self._stacks(atom.text, Stacking.EVERYTHING if is_number else Stacking.USUAL):
                top, bottom = map(self._inner, atom.parts)
                stacked = signs.stacked_fraction if atom.form is Form.FRACTION else signs.stacked_binomial
                return stacked(top, bottom, self.ascii_only)
        if atom.form is Form.ROOT and self.stacking:
            inside = self.row(atom.parts[0])
            if len(inside.lines) > 1:
                return signs.tall_root(inside, self.ascii_only)
        return None

    def _has_limits(self, atom: Atom) -> bool:
        scripts = atom.sub + atom.sup
        is_operator = atom.kind is Kind.OPERATOR or (atom.kind is Kind.FUNCTION and atom.text in _NAMES_WITH_LIMITS)
        takes_limits = is_operator or (atom.form is Form.LIMITS and atom.kind not in (Kind.OPEN, Kind.CLOSE))
        return bool(scripts) and takes_limits and self._stacks(scripts)

    def _with_limits(self, atom: Atom) -> Box:
        if atom.text == "∫" and atom.sub and atom.sup and not self.ascii_only:
            return signs.tall_integral(self._note(atom.sub_atoms), self._note(atom.sup_atoms))
        is_large_sum = atom.text == "∑" and not self.ascii_only  # a line of text has the smaller Σ
        box = self._between_notes(text_box("∑") if is_large_sum else self._flat(atom.text), atom, tight=True)
        return box._replace(stretches_brackets=bool(atom.sub and atom.sup))

    def _marked_group(self, atom: Atom) -> Box:
        inside = self.row(atom.parts[0])
        if atom.form is Form.UNDERBRACE:
            inside = piled([inside, signs.brace(inside.width, is_under=True, ascii_only=self.ascii_only)])
        elif atom.form is Form.OVERBRACE:
            inside = piled([signs.brace(inside.width, is_under=False, ascii_only=self.ascii_only), inside], main=1)
        return self._between_notes(inside, atom, tight=False)

    def _between_notes(self, box: Box, atom: Atom, tight: bool) -> Box:
        """Set an atom's superscript over a box, and its subscript under it."""
        over = [self._note(atom.sup_atoms, tight)] if atom.sup else []
        under = [self._note(atom.sub_atoms, tight)] if atom.sub else []
        return piled([*over, box, *under], main=len(over))

    def _scripts(self, atom: Atom, base: Box) -> Box:
        """Draw an atom's scripts, to stand at the right of its corners. One with no small form leaves the baseline."""
        on_baseline = ""
        over = []
        under = []
        if self.stacking and has_bracketed_script(atom.sub):
            under = [self._note(atom.sub_atoms)]
        elif base.below:
            under = [self._flat(atom.sub)]
        else:
            on_baseline += atom.sub
        if self.stacking and has_bracketed_script(atom.sup):
            over = [self._note(atom.sup_atoms)]
        elif base.above:
            over = [self._flat(atom.sup)]
        else:
            on_baseline += atom.sup
        over += [blank(0)] * (base.above - 1)
        under = [blank(0)] * (base.below - 1) + under
        return piled([*over, self._flat(on_baseline), *under], main=len(over), align="left")

    def _stretched(self, pieces: Sequence[Piece], closing: Atom) -> list[Piece] | None:
        """Close the bracket that these pieces begin with, and make both tall. Gives None if they need not be."""
        opening, *inside = pieces
        boxes = [piece.box for piece in inside if piece.box]
        can_grow = opening.atom.shown in signs.TALL_BRACKETS and closing.text in signs.TALL_BRACKETS
        if not can_grow or not any(box.stretches_brackets for box in boxes):
            return None
        extent = beside(boxes)
        left = self._bracket(opening.atom.text, extent)
        right = beside([self._bracket(closing.text, extent), self._scripts(closing, extent)])
        return [standing_in(left, Kind.OPEN), *inside, standing_in(right, Kind.CLOSE)]

    def _bracket(self, bracket: str, held: Box) -> Box:
        return signs.tall_bracket(bracket, held.above, held.below, self.ascii_only)
