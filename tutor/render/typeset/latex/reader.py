"""Tokens to atoms: gives each macro its arguments and each atom its scripts."""

import re
import unicodedata
from collections.abc import Sequence

from tutor.render.typeset.latex.atoms import LINE_BREAK, QUAD, SPACE, Atom, Atoms, CellRow, Kind
from tutor.render.typeset.latex.commands import COMMANDS, scripted, with_limits
from tutor.render.typeset.latex.environments import (
    ROW_ENDS,
    TokenRow,
    display_rows,
    environment_rows,
    grid_name,
    is_grid,
    split_rows,
)
from tutor.render.typeset.latex.grids import with_rows_joined
from tutor.render.typeset.latex.names import ARROWS, COLOURS, DROPPED, KERNS, PHANTOMS, SIZES
from tutor.render.typeset.latex.plain_tex import as_latex
from tutor.render.typeset.latex.shapes import bracketed, flat_text, root
from tutor.render.typeset.latex.symbols import CHARACTERS, IGNORED, SYMBOLS
from tutor.render.typeset.latex.text_mode import TEXT_MACROS, read_text
from tutor.render.typeset.latex.tokens import TexToken, malformed, spelling_of, without_spaces

_BRACKETS = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧<>/\\↑↓↕⇑⇓")
_POINTS_PER = {"pt": 1, "px": 1, "mu": 0.56, "ex": 4.3, "em": 10, "mm": 2.8, "cm": 28, "in": 72}
_LENGTH = re.compile(rf"([-+]?(?:\d{{1,9}}\.?\d{{0,9}}|\.\d{{1,9}}))({'|'.join(_POINTS_PER)})")
_LONGEST_LENGTH = 12  # characters
_WIDE_POINTS = 8  # from here on a space sets two formulas apart


def read_formula(tokens: Sequence[TexToken]) -> tuple[CellRow, ...]:
    """Read a whole formula, as rows of cells."""
    if sum(map(_unclosed_lefts, tokens)):
        raise malformed(r"its \left and \right don't pair up", r"add the missing one; \right. shows nothing")
    return _read_rows(display_rows(tokens))


def _unclosed_lefts(token: TexToken) -> int:
    return {r"\left": 1, r"\right": -1}.get(token.spelling, 0) + sum(map(_unclosed_lefts, token.inside))


def _read_rows(rows: list[TokenRow]) -> tuple[CellRow, ...]:
    read = [tuple(_read(cell) for cell in row) for row in rows]
    return tuple(row for row in read if any(row))


def _read(tokens: Sequence[TexToken]) -> Atoms:
    return _Reader(as_latex(tokens)).read_all()


def _is_accent(token: TexToken) -> bool:
    return token.kind == "character" and unicodedata.combining(token.name) > 0


def _space(length: str) -> Atoms:
    """Turn a length such as 2em into a space, a wide one or none."""
    found = _LENGTH.fullmatch(length)
    points = float(found[1]) * _POINTS_PER[found[2]] if found else 1
    if points <= 0:
        return ()
    return (QUAD if points >= _WIDE_POINTS else SPACE,)


class _Reader:
    def __init__(self, tokens: Sequence[TexToken]) -> None:
        self.ahead = list(reversed(tokens))

    def read_all(self) -> Atoms:
        atoms: Atoms = ()
        while self._peek() is not None:
            token = self.ahead.pop()
            if token.spelling in ("^", "_"):
                atoms = scripted(atoms, self._argument(token), raised=token.name == "^")
            elif token.spelling in ("'", "’"):
                atoms = scripted(atoms, (SYMBOLS["prime"],), raised=True)
            elif token.spelling == "." and spelling_of(self.ahead[-2:]) == "..":
                del self.ahead[-2:]
                atoms += (Atom(Kind.ORDINARY, "..."),)
            elif atoms and self._is_in_number(atoms[-1], token):
                atoms += (Atom(Kind.ORDINARY, token.name),)
            elif _is_accent(token) and atoms and atoms[-1].kind is Kind.ORDINARY:
                atoms = (*atoms[:-1], atoms[-1]._replace(text=atoms[-1].text + token.name))
            else:
                atoms += self._item(token)
        return atoms

    def _peek(self) -> str | None:
        """Pass over spaces, and give the next token's spelling, or None at the end."""
        while self.ahead and self.ahead[-1].spelling == " ":
            self.ahead.pop()
        return self.ahead[-1].spelling if self.ahead else None

    def _is_in_number(self, left: Atom, token: TexToken) -> bool:
        """Say whether a token is the point of 0.5, or the comma of 1,000."""
        if token.spelling not in (".", ","):
            return False
        following = "".join([later.spelling or " " for later in self.ahead[:-5:-1]])
        if token.name == ".":
            return following[:1].isdigit()
        return left.shown.isdecimal() and bool(re.match(r"\d{3}(?!\d)", following))

    def _next(self, after: TexToken) -> TexToken:
        if self._peek() in (None, "^", "_"):
            raise malformed(f"{after.spelling} lacks an argument", "give it one in braces")
        return self.ahead.pop()

    def _argument(self, of: TexToken) -> Atoms:
        token = self._next(of)
        return _read(token.inside) if token.kind == "group" else self._item(token)

    def _optional_argument(self, of: TexToken) -> list[TexToken]:
        if self._peek() != "[":
            return []
        tokens = []
        while self.ahead and self.ahead[-1].spelling != "]":
            tokens.append(self.ahead.pop())
        if not self.ahead:
            raise malformed(f"the [ after {of.spelling} is never closed", "add its ]")
        self.ahead.pop()
        return tokens[1:]

    def _item(self, token: TexToken) -> Atoms:
        if token.spelling == "&" or token.kind == "math" or (token.kind == "macro" and token.name in ROW_ENDS):
            raise malformed(f"{token.spelling or '$'} is out of place", "remove it, or the braces around it")
        if token.kind == "character":
            return (CHARACTERS.get(token.name) or Atom(Kind.ORDINARY, token.name),)
        if token.kind == "group":
            atoms = _read(token.inside)
            if not token.inside and self._peek() in ("^", "_"):  # {}_1F_1, whose script is not its neighbour's
                return (Atom(Kind.ORDINARY, ""),)
            if len(atoms) == 1 and atoms[0].kind is Kind.COMMA:  # 1{,}000
                return (atoms[0]._replace(kind=Kind.ORDINARY),)
            return self._before_script(atoms)
        if token.kind == "environment":
            rows = _read_rows(environment_rows(token))
            return (Atom(Kind.GRID, grid_name(token), rows=rows),) if is_grid(token) else with_rows_joined(rows)
        return self._macro(token)

    def _before_script(self, atoms: Atoms) -> Atoms:
        """Bracket atoms that have a script and are about to get another: {x^2}^3 is (x²)³."""
        taken = {"^": atoms[-1].sup.strip("′"), "_": atoms[-1].sub, "'": atoms[-1].sup.strip("′")} if atoms else {}
        return bracketed(atoms) if taken.get(self._peek() or "") else atoms

    def _macro(self, token: TexToken) -> Atoms:
        name = token.name
        if name == "arg" and self._peek() in (r"\min", r"\max"):
            return (SYMBOLS[name + self.ahead.pop().name],)
        if name in SYMBOLS:
            return (SYMBOLS[name],)
        if name in IGNORED:
            return ()
        if name in SIZES:
            return self._sized_bracket(token)
        is_starred = name in ("operatorname", "tag", "hspace", "vspace", "abs", "norm") and self._peek() == "*"
        if is_starred:
            self.ahead.pop()
        if name == "smash":
            self._optional_argument(token)
        if name in COMMANDS:
            count, build = COMMANDS[name]
            atoms = build(*[self._argument(token) for _ in range(count)])
            return self._before_script(with_limits(atoms) if is_starred and name == "operatorname" else atoms)
        if name in TEXT_MACROS:
            return self._before_script(read_text([self._next(token)], _read))
        if name == "tag":
            tag = flat_text(read_text([self._next(token)], _read))
            return (QUAD, Atom(Kind.TEXT, tag if is_starred else f"({tag})"))
        return self._structure(token)

    def _structure(self, token: TexToken) -> Atoms:
        """Read a macro whose arguments are not all plain formulas."""
        if token.name == "sqrt":
            index = _read(self._optional_argument(token))
            return self._before_script(root(self._argument(token), index))
        if token.name in ARROWS:
            below = _read(self._optional_argument(token))
            arrow = scripted((Atom(Kind.RELATION, ARROWS[token.name]),), self._argument(token), raised=True)
            return with_limits(scripted(arrow, below, raised=False))
        if token.name == "substack":
            argument = self._next(token)
            lines = [with_rows_joined([row]) for row in _read_rows(split_rows(argument.inside or [argument]))]
            return tuple(atom for line in lines for atom in (LINE_BREAK, *line))[1:]
        return self._layout(token)

    def _layout(self, token: TexToken) -> Atoms:
        """Read a macro that only colours or spaces."""
        if token.name in COLOURS:
            self._optional_argument(token)
            self._next(token)
            return self._argument(token) if token.name == "textcolor" else ()
        if token.name in KERNS:
            return _space(self._length(token))
        if token.name in PHANTOMS or token.name in DROPPED:
            self._next(token)
            return (SPACE,) if token.name in PHANTOMS else ()
        raise malformed(f"{token.spelling} is out of place", r"type the letter with its accent, or put it in \text")

    def _length(self, of: TexToken) -> str:
        first = self._next(of)
        if first.kind == "group":
            return spelling_of(without_spaces(first.inside))
        length = first.spelling
        while not _LENGTH.fullmatch(length):
            if len(length) > _LONGEST_LENGTH or self._peek() is None:
                raise malformed(f"{of.spelling} is not followed by a length", "give one such as 1em")
            length += self.ahead.pop().spelling or "{}"
        return length

    def _sized_bracket(self, size: TexToken) -> Atoms:
        atoms = self._item(self._next(size))
        text = atoms[0].text if len(atoms) == 1 else ""
        if text == ".":
            return ()
        if text not in _BRACKETS:
            raise malformed(f"{size.spelling} is not followed by a bracket", r"write one of ( [ \{ | \| or a full stop")
        kind = atoms[0].kind if text in "/\\" else SIZES[size.name] or atoms[0].kind
        if text in "<>":
            return (SYMBOLS["langle" if text == "<" else "rangle"],)
        return (Atom(kind, text),)
