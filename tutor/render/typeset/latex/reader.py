"""Tokens to atoms: gives each macro its arguments and each atom its scripts."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from tutor.core.errors import TutorError, unknown
from tutor.render.typeset.latex.atoms import QUAD, Atom, Atoms, Kind, Rows
from tutor.render.typeset.latex.grids import ALIGNED, FENCES, with_rows_joined
from tutor.render.typeset.latex.macros import MACROS, scripted
from tutor.render.typeset.latex.shapes import bracketed, root, text_of
from tutor.render.typeset.latex.symbols import CHARACTERS, IGNORED, SYMBOLS
from tutor.render.typeset.latex.tokens import Token, malformed
from tutor.render.typeset.latex.words import TEXT_MACROS, words

_SIDES = {"l": Kind.OPEN, "r": Kind.CLOSE, "m": Kind.RELATION, "": None}
_SIZES = {
    **{size + side: kind for size in ("big", "Big", "bigg", "Bigg") for side, kind in _SIDES.items()},
    "left": Kind.OPEN,
    "right": Kind.CLOSE,
    "middle": Kind.RELATION,
}
KNOWN_MACROS = frozenset([*SYMBOLS, *MACROS, *IGNORED, *TEXT_MACROS, *_SIZES, "sqrt", "tag", "\\"])
_SUGGESTIONS = ["\\" + name for name in sorted(KNOWN_MACROS) if name.isalpha()]
_ENVIRONMENTS = (*FENCES, *ALIGNED)


def unknown_names(tokens: Sequence[Token]) -> Iterator[tuple[int, TutorError]]:
    for token in tokens:
        if token.kind == "macro" and token.name not in KNOWN_MACROS:
            error = unknown("math macro", token.spelling, _SUGGESTIONS)
            is_near = error.remedy.endswith("?")  # the first few of 250 choices would be no help
            yield token.position, error if is_near else TutorError(error.cause, "docs/math.md lists the macros")
        elif token.kind == "environment" and token.name not in _ENVIRONMENTS:
            yield token.position, unknown("math environment", token.name, _ENVIRONMENTS)
        yield from unknown_names(token.inside)


def read_rows(tokens: Sequence[Token]) -> Rows:
    """A whole formula, as rows of cells."""
    if sum(_opens(token) for token in tokens):
        raise malformed(r"its \left and \right don't pair up", r"add the missing one; \right. shows nothing")
    solid = [token for token in tokens if token.spelling != " "]
    if solid and solid[0].kind == "environment" and solid[0].name in ALIGNED:
        tokens = [*solid[0].inside, *tokens[tokens.index(solid[0]) + 1 :]]
    return _rows(tokens)


def _opens(token: Token) -> int:
    return {r"\left": 1, r"\right": -1}.get(token.spelling, 0) + sum(map(_opens, token.inside))


def _rows(tokens: Sequence[Token]) -> Rows:
    rows: list[list[list[Token]]] = [[[]]]
    for token in tokens:
        if token.spelling == "\\\\":
            rows.append([[]])
        elif token.spelling == "&":
            rows[-1].append([])
        else:
            rows[-1][-1].append(token)
            if token.name == "]" and re.fullmatch(r"\[[\d.]+(pt|ex|em|mm)]", _spelling(rows[-1][0][:9])):
                rows[-1][0].clear()  # the extra space of \\[2pt]
    read = [tuple(_read(cell) for cell in row) for row in rows]
    return tuple(row for row in read if any(row))


def _spelling(tokens: Sequence[Token]) -> str:
    return "".join([token.spelling for token in tokens])


def _is_accent(token: Token) -> bool:
    return token.kind == "character" and unicodedata.combining(token.name) > 0


def _read(tokens: Sequence[Token]) -> Atoms:
    return _Reader(tokens).atoms()


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.ahead = list(reversed(tokens))

    def atoms(self) -> Atoms:
        atoms: Atoms = ()
        while self._peek() is not None:
            token = self.ahead.pop()
            if token.spelling in ("^", "_"):
                atoms = scripted(atoms, self._argument(token), raised=token.name == "^")
            elif token.spelling == "'":
                atoms = scripted(atoms, (SYMBOLS["prime"],), raised=True)
            elif atoms and self._is_in_number(atoms[-1], token):
                atoms += (Atom(Kind.ORDINARY, token.name),)
            elif _is_accent(token) and atoms and atoms[-1].kind is Kind.ORDINARY:
                atoms = (*atoms[:-1], atoms[-1]._replace(text=atoms[-1].text + token.name))
            else:
                atoms += self._item(token)
        return atoms

    def _peek(self) -> str | None:
        while self.ahead and self.ahead[-1].spelling == " ":
            self.ahead.pop()
        return self.ahead[-1].spelling if self.ahead else None

    def _is_in_number(self, left: Atom, token: Token) -> bool:
        """The point of 0.5, or the comma of 1,000."""
        if token.spelling not in (".", ","):
            return False
        following = "".join([later.spelling or " " for later in self.ahead[:-5:-1]])
        if token.name == ".":
            return following[:1].isdigit()
        return left.shown.isdecimal() and bool(re.match(r"\d{3}(?!\d)", following))

    def _next(self, after: Token) -> Token:
        if self._peek() in (None, "^", "_"):
            raise malformed(f"{after.spelling} lacks an argument", "give it one in braces")
        return self.ahead.pop()

    def _argument(self, of: Token) -> Atoms:
        token = self._next(of)
        return _read(token.inside) if token.kind == "group" else self._item(token)

    def _item(self, token: Token) -> Atoms:
        if token.spelling in ("&", "\\\\") or token.kind == "math":
            raise malformed(f"{token.spelling or '$'} is out of place", "remove it, or the braces around it")
        if token.kind == "character":
            return (CHARACTERS.get(token.name) or Atom(Kind.ORDINARY, token.name),)
        if token.kind == "group":
            atoms = _read(token.inside)
            if len(atoms) == 1 and atoms[0].kind is Kind.COMMA:  # 1{,}000
                return (atoms[0]._replace(kind=Kind.ORDINARY),)
            return self._before_script(atoms)
        if token.kind == "environment":
            rows = _rows(token.inside)
            return with_rows_joined(rows) if token.name in ALIGNED else (Atom(Kind.GRID, token.name, cells=rows),)
        return self._macro(token)

    def _before_script(self, atoms: Atoms) -> Atoms:
        """{x^2}^3 is (x²)³."""
        taken = {"^": atoms[-1].sup, "_": atoms[-1].sub} if atoms else {}
        return bracketed(atoms) if taken.get(self._peek() or "") else atoms

    def _macro(self, token: Token) -> Atoms:
        name = token.name
        if name == "arg" and self._peek() in (r"\min", r"\max"):
            return (SYMBOLS[name + self.ahead.pop().name],)
        if name in SYMBOLS:
            return (SYMBOLS[name],)
        if name in ("operatorname", "tag") and self._peek() == "*":
            self.ahead.pop()
        if name in MACROS:
            count, build = MACROS[name]
            return self._before_script(build(*[self._argument(token) for _ in range(count)]))
        if name in TEXT_MACROS:
            return words([self._next(token)], _read)
        if name == "tag":
            return (QUAD, Atom(Kind.TEXT, f"({text_of(words([self._next(token)], _read))})"))
        if name == "sqrt":
            index = self._optional()
            return self._before_script(root(self._argument(token), index))
        return self._delimiter(token) if name in _SIZES else ()

    def _optional(self) -> Atoms:
        if self._peek() != "[":
            return ()
        tokens = []
        while self.ahead and self.ahead[-1].spelling != "]":
            tokens.append(self.ahead.pop())
        del self.ahead[-1:]
        return _read(tokens[1:])

    def _delimiter(self, size: Token) -> Atoms:
        atoms = self._item(self._next(size))
        text = atoms[0].text if len(atoms) == 1 else ""
        if text == ".":
            return ()
        if not text or text not in "()[]{}|‖⟨⟩⌊⌋⌈⌉<>/":
            raise malformed(f"{size.spelling} is not followed by a bracket", r"write one of ( [ \{ | \| or a full stop")
        return (Atom(_SIZES[size.name] or atoms[0].kind, {"<": "⟨", ">": "⟩"}.get(text, text)),)
