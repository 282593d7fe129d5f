"""What LaTeX draws in two dimensions, written in one: scripts, fractions, roots and accents."""

import re
import unicodedata

from tutor.core.transliterate import ACCENTS, SUBSCRIPTS, SUPERSCRIPTS
from tutor.render.typeset.latex.atoms import Atom, Atoms, Form, Kind
from tutor.render.typeset.latex.grids import flattened
from tutor.render.typeset.latex.neighbours import outermost
from tutor.render.typeset.latex.spacing import joined

_RAISED = {**SUPERSCRIPTS, "⊤": "ᵀ", "′": "′", "∗": "*", "⋆": "*", "†": "†"}
_NUMBER = re.compile(r"[0-9][0-9,]*(\.[0-9]+)?")


def flat_text(atoms: Atoms, tight: bool = False) -> str:
    """Write atoms on one line. `tight` is for scripts, which have no space around their signs."""
    return joined(flattened(atoms), tight)


def script(atoms: Atoms, raised: bool) -> str:
    """Write a script in small characters where Unicode has them all, and otherwise after ^ or _."""
    text = flat_text(atoms, tight=True)
    small = _RAISED if raised else SUBSCRIPTS
    if raised and text == "∘":
        return "°"
    # As a superscript the * of a product would look like the star of f*.
    if all(character in small for character in text) and not re.search("[∗⋆].*[^∗⋆]", text):
        return "".join([small[character] for character in text])
    return ("^" if raised else "_") + (text if _is_letter(text) else f"({text})")


def bracketed(atoms: Atoms) -> Atoms:
    return (Atom(Kind.OPEN, "("), *atoms, Atom(Kind.CLOSE, ")"))


def marked(atoms: Atoms, form: Form) -> Atoms:
    """Bracket atoms that a display shows with a brace or a note instead."""
    if not atoms:
        return bracketed(atoms)
    return (Atom(Kind.OPEN, "("), *atoms, Atom(Kind.CLOSE, ")", form=form, enclosed=len(atoms)))


def called(name: str, atoms: Atoms) -> Atoms:
    """Write a mark that can't be drawn as a function of what it marks: bar(x²)."""
    return (Atom(Kind.FUNCTION, name), *bracketed(atoms))


def fraction(above: Atoms, below: Atoms, form: Form = Form.FRACTION) -> Atoms:
    """Write a fraction with a slash, bracketing a side only where it could be misread."""
    top = flat_text(above if _is_product(above) else bracketed(above))
    is_derivative = len(below) == 2 and below[0].text == "∂"
    bottom = flat_text(below if _is_factor(below) or is_derivative else bracketed(below))
    return (Atom(Kind.FRACTION, f"{top}/{bottom}", form=form, parts=(above, below)),)


def root(atoms: Atoms, index: Atoms) -> Atoms:
    """Write a square root with √, and any other as a power."""
    text = flat_text(atoms)
    if not index:
        is_bare = _is_letter(text) or _NUMBER.fullmatch(text)
        return (Atom(Kind.ROOT, f"√{text}" if is_bare else f"√({text})", form=Form.ROOT, parts=(atoms,)),)
    power = fraction((Atom(Kind.ORDINARY, "1"),), index)
    *before, last = (Atom(Kind.ORDINARY, text),) if _is_letter(text) else bracketed(atoms)
    return (*before, last._replace(sup=script(power, raised=True), sup_atoms=power))


def accented(atoms: Atoms, accent: str) -> Atoms:
    """Put an accent on a letter, as a separate mark, which is how `formula_to_ascii` tells it from spelling."""
    # A mark over one letter would turn the mean of x² into the square of the mean.
    if len(atoms) == 1 and _is_letter(atoms[0].text) and not atoms[0].sup:
        return (atoms[0]._replace(text=atoms[0].text + ACCENTS[accent]),)
    return called(accent, atoms)


def _is_letter(text: str) -> bool:
    """Say whether this is one character, with any accents."""
    return bool(text[:1].strip()) and all(unicodedata.combining(mark) for mark in text[1:])


def _is_product(atoms: Atoms) -> bool:
    """Say whether a slash after these would divide them all: 2σ²d and log(n), but not a + b or log n."""
    parts = outermost(flattened(atoms))
    return bool(parts) and all(_is_part_of_product(parts, index) for index in range(len(parts)))


def _is_part_of_product(parts: list[Atom], index: int) -> bool:
    part = parts[index]
    if part.kind is Kind.SIGN:
        return index == 0
    if part.kind is Kind.FUNCTION:
        return _is_call(parts[index : index + 2])
    if part.kind is Kind.TEXT and len(parts) > 1 and not _is_call(parts):
        return False
    return _is_solid(part)


def _is_factor(atoms: Atoms) -> bool:
    """Say whether a slash before these would divide by them all: n², 10⁶ and size(h), but not 2n."""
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
    """Say whether outermost atoms are a name and its bracketed argument."""
    if len(parts) != 2 or parts[0].kind not in (Kind.FUNCTION, Kind.TEXT):
        return False
    name, closing = parts[0].text, parts[1].text
    return len(name) > 1 and name.isalpha() and closing in (")", "]")
