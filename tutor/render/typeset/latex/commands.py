"""Macros that take formulas as arguments: how many each takes, and what it makes of them."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tutor.core.transliterate import ACCENTS
from tutor.render.typeset.latex.atoms import SPACE, Atom, Atoms, Form, Kind
from tutor.render.typeset.latex.shapes import accented, bracketed, called, flat_text, fraction, marked, script
from tutor.render.typeset.latex.symbols import ALPHABETS, in_alphabet
from tutor.render.typeset.latex.tokens import malformed


class TexCommand(NamedTuple):
    argument_count: int
    build: Callable[..., Atoms]


def scripted(atoms: Atoms, argument: Atoms, raised: bool) -> Atoms:
    """Put a subscript or a superscript on the last of these atoms."""
    if not atoms or atoms[-1].is_blank:
        atoms = (*atoms, Atom(Kind.ORDINARY, ""))
    base = atoms[-1]
    is_taken = base.sup.strip("′") if raised else base.sub
    if is_taken:
        raise malformed(f"a double {'superscript' if raised else 'subscript'}", "group with braces, as in x^{a^b}")
    shown = script(argument, raised)
    if raised:
        return (*atoms[:-1], base._replace(sup=base.sup + shown, sup_atoms=base.sup_atoms + argument))
    return (*atoms[:-1], base._replace(sub=shown, sub_atoms=argument))


def with_limits(atoms: Atoms) -> Atoms:
    """Have the last of these atoms take its scripts under and over it, in a display."""
    if not atoms or atoms[-1].form is not Form.PLAIN or atoms[-1].kind is Kind.GRID:
        return atoms
    return (*atoms[:-1], atoms[-1]._replace(form=Form.LIMITS))


def _lettered(alphabet: str, atoms: Atoms) -> Atoms:
    def changed(text: str) -> str:
        return "".join([in_alphabet(character, alphabet) for character in unicodedata.normalize("NFD", text)])

    return tuple(atom._replace(text=changed(atom.text)) if atom.kind is Kind.ORDINARY else atom for atom in atoms)


def _upright(atoms: Atoms) -> Atoms:
    """Join several upright letters into a name."""
    is_name = len(atoms) > 1 and all(atom.shown.isalnum() and atom.shown.isascii() for atom in atoms)
    return (Atom(Kind.TEXT, flat_text(atoms)),) if is_name else atoms


def _function_name(atoms: Atoms) -> Atoms:
    name = flat_text(atoms, tight=True).replace("−", "-").replace("arg m", "argm")
    return (Atom(Kind.FUNCTION, name),)


def _spaced_as(kind: Kind, atoms: Atoms) -> Atoms:
    return (Atom(kind, flat_text(atoms, tight=True)),) if atoms else ()


def _negated(atoms: Atoms) -> Atoms:
    if len(atoms) != 1 or atoms[0].text.isalnum() or atoms[0].kind not in (Kind.RELATION, Kind.BAR, Kind.ORDINARY):
        raise malformed(r"\not is not followed by a relation", r"write \neg for a logical not")
    sign = atoms[0].text.replace("|", "∣").replace("‖", "∥")
    kind = Kind.RELATION if atoms[0].kind is Kind.BAR else atoms[0].kind
    return (Atom(kind, unicodedata.normalize("NFC", sign + "\u0338")),)


def _binomial(above: Atoms, below: Atoms) -> Atoms:
    text = f"C({flat_text(above)}, {flat_text(below)})"
    return (Atom(Kind.ORDINARY, text, form=Form.BINOMIAL, parts=(above, below)),)


def _stacked(note: Atoms, base: Atoms, raised: bool) -> Atoms:
    is_name = all(atom.kind is Kind.FUNCTION for atom in base)
    is_taken = bool(base) and bool(base[-1].sup if raised else base[-1].sub)
    stands_alone = (len(base) == 1 or is_name) and not is_taken
    return scripted(with_limits(base) if stands_alone else marked(base, Form.LIMITS), note, raised)


def _between(opening: str, closing: str, atoms: Atoms) -> Atoms:
    return (Atom(Kind.OPEN, opening), *atoms, Atom(Kind.CLOSE, closing))


def _modulo(atoms: Atoms) -> Atoms:
    return (SPACE, *bracketed((Atom(Kind.TEXT, "mod"), SPACE, *atoms)))


_ACCENT_MACROS = {
    **{name: name for name in ACCENTS},
    "widehat": "hat",
    "widetilde": "tilde",
    "widecheck": "check",
    "overline": "bar",
    "overrightarrow": "vec",
}
_PAIRS = {"abs": "||", "norm": "‖‖", "bra": "⟨|", "ket": "|⟩", "braket": "⟨⟩"}
_UNCHANGED = ["ensuremath", "smash", "mathclap", "mathllap", "mathrlap", "mathnormal", "mathinner", "mathord"]

COMMANDS = {
    **{name: TexCommand(1, partial(accented, accent=accent)) for name, accent in _ACCENT_MACROS.items()},
    **{name: TexCommand(1, partial(_lettered, alphabet)) for name, alphabet in ALPHABETS.items()},
    **{name: TexCommand(1, partial(_between, *brackets)) for name, brackets in _PAIRS.items()},
    **dict.fromkeys(["frac", "dfrac", "cfrac"], TexCommand(2, fraction)),
    **dict.fromkeys(["tfrac", "nicefrac", "sfrac"], TexCommand(2, partial(fraction, form=Form.PLAIN))),
    **dict.fromkeys(["binom", "dbinom", "tbinom"], TexCommand(2, _binomial)),
    **dict.fromkeys(["mathrm", "mathit", "mathsf", "mathtt"], TexCommand(1, _upright)),
    **dict.fromkeys(["overset", "stackrel"], TexCommand(2, partial(_stacked, raised=True))),
    **dict.fromkeys(["cancel", "bcancel", "xcancel"], TexCommand(1, partial(called, "cancel"))),
    **dict.fromkeys([*_UNCHANGED, "mathopen", "mathclose"], TexCommand(1, lambda atoms: atoms)),
    "operatorname": TexCommand(1, _function_name),
    "mathop": TexCommand(1, lambda atoms: with_limits(_function_name(atoms))),
    "underbrace": TexCommand(1, partial(marked, form=Form.UNDERBRACE)),
    "overbrace": TexCommand(1, partial(marked, form=Form.OVERBRACE)),
    "boxed": TexCommand(1, bracketed),
    "underset": TexCommand(2, partial(_stacked, raised=False)),
    "mathrel": TexCommand(1, partial(_spaced_as, Kind.RELATION)),
    "mathbin": TexCommand(1, partial(_spaced_as, Kind.PRODUCT)),
    "pmod": TexCommand(1, _modulo),
    "not": TexCommand(1, _negated),
}
