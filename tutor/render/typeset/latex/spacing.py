"""Atoms in a row: the spaces between them, the brackets that one line calls for, and where it may break."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from tutor.core.text import Span
from tutor.core.transliterate import formula_to_ascii
from tutor.render.typeset.flow import Cost, Run
from tutor.render.typeset.latex.atoms import INFIX, Atom, Kind
from tutor.render.typeset.latex.neighbours import resolved

_BOLD = re.compile("((?:[\U0001d400-\U0001d433\U0001d6a8-\U0001d6e1\U0001d7ce-\U0001d7d7][\u0300-\u036f\u20d7]*)+)")
_LAST_RESORT = 9 * Cost.SPOILS
_NAMES = (Kind.FUNCTION, Kind.OPERATOR)


def joined(atoms: Sequence[Atom], tight: bool = False) -> str:
    """Write atoms as text. `tight` is for scripts, which have no space around their signs."""
    return "".join([gap + text for gap, _, text in _spaced(atoms, tight)])


def atom_runs(atoms: Sequence[Atom], ascii_only: bool, tight: bool = False) -> tuple[Run, ...]:
    """Write atoms as styled runs, each space with the cost of breaking the line there."""
    terms: list[tuple[str, int, str]] = []
    for gap, cost, text in _spaced(atoms, tight):
        if terms and not gap:
            terms[-1] = (*terms[-1][:2], terms[-1][2] + text)
        else:
            terms.append((gap, cost, text))
    runs: list[Run] = []
    for gap, cost, text in terms:
        runs.append((gap, "math", cost))
        runs += [(part, style, _LAST_RESORT) for part, style in _spans(text, ascii_only)]
    return tuple(run for run in runs if run[0])


def _spans(text: str, ascii_only: bool) -> Iterator[Span]:
    if ascii_only:
        yield formula_to_ascii(text), "math"
        return
    # Few fonts have the bold alphabet, and every terminal has bold.
    for index, part in enumerate(_BOLD.split(unicodedata.normalize("NFC", text).replace("∑", "Σ"))):
        yield (unicodedata.normalize("NFKC", part), "math strong") if index % 2 else (part, "math")


def _spaced(atoms: Sequence[Atom], tight: bool) -> Iterator[tuple[str, int, str]]:
    """Yield, for each atom that shows, the gap before it, the cost of breaking there, and its text."""
    brackets: list[str] = []
    left: Atom | None = None
    asked = ""  # the space that the author put here
    for atom in resolved(atoms):
        if atom.is_blank:
            asked = max(asked, atom.text)
            continue
        if left and (asked or _stand_apart(left, atom, tight)):
            yield asked or " ", _break_cost(left, atom, asked, brackets), atom.shown
        else:
            yield "", Cost.WORD, atom.shown
        if atom.kind is Kind.OPEN:
            brackets.append(atom.text)
        elif atom.kind is Kind.CLOSE:
            del brackets[-1:]
        left = atom
        asked = ""


def _stand_apart(left: Atom, right: Atom, tight: bool) -> bool:
    if left.kind in (Kind.OPEN, Kind.SIGN) or right.kind in (Kind.CLOSE, Kind.COMMA, Kind.STOP):
        return False
    if left.kind is right.kind is Kind.RELATION and not (left.sub or left.sup):
        return not (left.text + right.text).isascii() or left.text == "|"  # := is one sign
    if left.kind in INFIX or right.kind in INFIX or left.kind is Kind.COMMA:
        return not tight or "mod" in (left.text, right.text) or left.shown != left.text
    if Kind.SLASH in (left.kind, right.kind):
        return False
    if left.kind is Kind.OPERATOR or right.kind in _NAMES:
        return True
    if left.kind is Kind.FUNCTION:
        return right.text not in ("(", "[") or left.sub.startswith("_")
    if Kind.TEXT in (left.kind, right.kind) and left.shown.isalpha() and right.text.isalpha():
        return len(left.text + right.text) > 2  # upright type no longer tells a Var from aVar
    # Without a space, f_θ x would read as f_(θx), and f* x as a product.
    last = left.sup or left.sub
    is_open_ended = last.startswith(("_", "^")) and not last.endswith(")")
    return right.kind is not Kind.OPEN and (last.endswith("*") or is_open_ended)


def _break_cost(left: Atom, right: Atom, asked: str, brackets: list[str]) -> int:
    depth = min(len(brackets), 3)
    if len(asked) > 1 or (left.kind is Kind.COMMA and (asked or left.text == ";")):
        cost = Cost.CLAUSE
    elif right.kind is Kind.RELATION and left.kind is not Kind.RELATION:
        cost = Cost.CONDITION if brackets and right.text in (":", "|") else Cost.RELATION
    elif left.kind in (*INFIX, Kind.OPEN, Kind.SIGN) or right.kind in (Kind.CLOSE, Kind.COMMA, Kind.STOP):
        return Cost.SPOILS * (depth + 1) + Cost.TERM + 2
    elif asked and Kind.TEXT in (left.kind, right.kind) and right.kind not in INFIX:
        cost = Cost.TERM if left.kind is right.kind or not brackets else Cost.CONDITION
    elif right.kind is Kind.SUM or left.kind is Kind.COMMA:
        cost = Cost.TERM
    else:
        return Cost.SPOILS * (depth + 1) + Cost.TERM + 1
    # The conditions of a set, like the rows of `cases`, are formulas in their own right.
    return cost + (Cost.IN_SET if brackets == ["{"] else Cost.SPOILS * depth)
