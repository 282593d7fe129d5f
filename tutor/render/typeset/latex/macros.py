"""Macros that take formulas as arguments: how many each takes, and what it makes of them."""

import unicodedata
from collections.abc import Callable
from functools import partial

from tutor.core.transliterate import ACCENTS
from tutor.render.typeset.latex.atoms import SPACE, Atom, Atoms, Kind
from tutor.render.typeset.latex.shapes import accented, bracketed, fraction, script, text_of
from tutor.render.typeset.latex.symbols import ALPHABETS, in_alphabet
from tutor.render.typeset.latex.tokens import malformed


def scripted(atoms: Atoms, argument: Atoms, raised: bool) -> Atoms:
    """The atoms with a script on the last."""
    base = atoms[-1] if atoms and atoms[-1].kind not in (Kind.SPACE, Kind.QUAD) else None
    shown = script(argument, raised)
    if base is None:
        return (*atoms, Atom(Kind.ORDINARY, "", *(("", shown) if raised else (shown, ""))))
    if base.sup.strip("′") if raised else base.sub:
        raise malformed(f"a double {'superscript' if raised else 'subscript'}", "group with braces, as in x^{a^b}")
    return (*atoms[:-1], base._replace(sup=base.sup + shown) if raised else base._replace(sub=shown))


def _lettered(alphabet: str, atoms: Atoms) -> Atoms:
    def changed(text: str) -> str:
        return "".join([in_alphabet(character, alphabet) for character in unicodedata.normalize("NFD", text)])

    return tuple(atom._replace(text=changed(atom.text)) if atom.kind is Kind.ORDINARY else atom for atom in atoms)


def _upright(atoms: Atoms) -> Atoms:
    """Several upright letters are a name."""
    is_name = len(atoms) > 1 and all(atom.shown.isalnum() and atom.shown.isascii() for atom in atoms)
    return (Atom(Kind.TEXT, text_of(atoms)),) if is_name else atoms


def _named(atoms: Atoms) -> Atoms:
    name = text_of(atoms, tight=True).replace("−", "-").replace("arg m", "argm")
    return (Atom(Kind.FUNCTION, name),)


def _negated(atoms: Atoms) -> Atoms:
    if len(atoms) != 1 or atoms[0].kind is not Kind.RELATION:
        raise malformed(r"\not is not followed by a relation", r"write \neg for a logical not")
    return (atoms[0]._replace(text=unicodedata.normalize("NFC", atoms[0].text + "\u0338")),)


def _binomial(above: Atoms, below: Atoms) -> Atoms:
    return (Atom(Kind.ORDINARY, f"C({text_of(above)}, {text_of(below)})"),)


def _stacked(raised: bool, note: Atoms, base: Atoms) -> Atoms:
    is_name = all(atom.kind is Kind.FUNCTION for atom in base)
    return scripted(base if len(base) == 1 or is_name else bracketed(base), note, raised)


_ACCENT_MACROS = {**{name: name for name in ACCENTS}, "widehat": "hat", "widetilde": "tilde", "overline": "bar"}
MACROS: dict[str, tuple[int, Callable[..., Atoms]]] = {
    **{name: (1, partial(accented, accent=accent)) for name, accent in _ACCENT_MACROS.items()},
    **{name: (1, partial(_lettered, alphabet)) for name, alphabet in ALPHABETS.items()},
    **dict.fromkeys(["frac", "dfrac", "tfrac"], (2, lambda above, below: (fraction(above, below),))),
    **dict.fromkeys(["binom", "dbinom", "tbinom"], (2, _binomial)),
    **dict.fromkeys(["mathrm", "mathit", "mathsf", "mathtt"], (1, _upright)),
    **dict.fromkeys(["operatorname", "mathop"], (1, _named)),
    **dict.fromkeys(["overset", "stackrel"], (2, partial(_stacked, True))),
    **dict.fromkeys(["underbrace", "overbrace", "boxed"], (1, bracketed)),
    "underset": (2, partial(_stacked, False)),
    "xrightarrow": (1, lambda note: scripted((Atom(Kind.RELATION, "→"),), note, raised=True)),
    "pmod": (1, lambda atoms: (SPACE, *bracketed((Atom(Kind.TEXT, "mod"), SPACE, *atoms)))),
    "not": (1, _negated),
    "label": (1, lambda _: ()),
}
