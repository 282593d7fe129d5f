"""What LaTeX draws in two dimensions, written in one: scripts, fractions, roots and accents."""

import re
import unicodedata

from tutor.core.transliterate import ACCENTS, SUBSCRIPTS, SUPERSCRIPTS
from tutor.render.typeset.latex.atoms import Atom, Atoms, Kind
from tutor.render.typeset.latex.context import outermost
from tutor.render.typeset.latex.grids import flattened
from tutor.render.typeset.latex.spacing import joined

_RAISED = {**SUPERSCRIPTS, "⊤": "ᵀ", "′": "′", "∗": "*", "⋆": "*", "†": "†"}
_NUMBER = re.compile(r"[0-9][0-9,]*(\.[0-9]+)?")


def text_of(atoms: Atoms, tight: bool = False) -> str:
    return joined(flattened(atoms), tight)


def script(atoms: Atoms, raised: bool) -> str:
    text = text_of(atoms, tight=True)
    small = _RAISED if raised else SUBSCRIPTS
    if raised and text == "∘":
        return "°"
    # As a superscript the * of a product would look like the star of f*.
    if all(character in small for character in text) and not re.search("[∗⋆].*[^∗⋆]", text):
        return "".join([small[character] for character in text])
    return ("^" if raised else "_") + (text if _is_letter(text) else f"({text})")


def bracketed(atoms: Atoms) -> Atoms:
    return (Atom(Kind.OPEN, "("), *atoms, Atom(Kind.CLOSE, ")"))


def fraction(above: Atoms, below: Atoms) -> Atom:
    top = text_of(above if _is_product(above) else bracketed(above))
    is_derivative = len(below) == 2 and below[0].text == "∂"
    bottom = text_of(below if _is_factor(below) or is_derivative else bracketed(below))
    return Atom(Kind.FRACTION, f"{top}/{bottom}")


def root(atoms: Atoms, index: Atoms) -> Atoms:
    text = text_of(atoms)
    bare = _is_letter(text) or _NUMBER.fullmatch(text)
    if not index:
        return (Atom(Kind.ROOT, f"√{text}" if bare else f"√({text})"),)
    power = script((fraction((Atom(Kind.ORDINARY, "1"),), index),), raised=True)
    return (Atom(Kind.ORDINARY, text if _is_letter(text) else f"({text})", sup=power),)


def accented(atoms: Atoms, accent: str) -> Atoms:
    # A mark over one letter would turn the mean of x² into the square of the mean.
    if len(atoms) == 1 and _is_letter(atoms[0].text) and not atoms[0].sup:
        return (atoms[0]._replace(text=unicodedata.normalize("NFC", atoms[0].text + ACCENTS[accent])),)
    return (Atom(Kind.FUNCTION, accent), *bracketed(atoms))


def _is_letter(text: str) -> bool:
    """Whether this is one character, with any accents."""
    return bool(text[:1].strip()) and all(unicodedata.combining(mark) for mark in text[1:])


def _is_product(atoms: Atoms) -> bool:
    """Whether a slash after these would divide them all: 2σ²d and log(n), but not a + b or log n."""
    parts = outermost(flattened(atoms))
    return bool(parts) and all(
        (_is_solid(part) and not (part.kind is Kind.TEXT and len(parts) > 1 + _is_call(parts)))
        or (part.kind is Kind.SIGN and index == 0)
        or (part.kind is Kind.FUNCTION and _is_call(parts[index : index + 2]))
        for index, part in enumerate(parts)
    )


def _is_factor(atoms: Atoms) -> bool:
    """Whether a slash before these would divide by them all: n², 10⁶ and size(h), but not 2n."""
    parts = outermost(flattened(atoms))
    if len(parts) > 1 and parts[-1].text == "!":
        parts.pop()
    if len(parts) == 1:
        return _is_solid(parts[0])
    digits = "".join([atom.shown for atom in atoms[:-1]] + [atom.text for atom in atoms[-1:]])
    return _is_call(parts) or bool(_NUMBER.fullmatch(digits))


def _is_solid(atom: Atom) -> bool:
    return atom.text.isalpha() if atom.kind is Kind.TEXT else atom.kind in (Kind.ORDINARY, Kind.CLOSE, Kind.ROOT)


def _is_call(parts: list[Atom]) -> bool:
    named = len(parts) == 2 and parts[0].kind in (Kind.FUNCTION, Kind.TEXT) and len(parts[0].text) > 1
    return named and parts[0].text.isalpha() and parts[1].text in (")", "]")
