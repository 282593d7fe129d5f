"""The symbols of a question: the ways in which each may be typed, and how it is typeset."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from tutor.core.algebra.tree import CONSTANTS, FUNCTIONS
from tutor.core.errors import TutorError

_GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi"
_SMALL_GREEK = dict(zip([*_GREEK_NAMES.split(), "chi", "psi", "omega"], "αβγδεζηθικλμνξπρστυφχψω", strict=True))
_CAPITALS = ("gamma", "delta", "theta", "lambda", "xi", "pi", "sigma", "phi", "psi", "omega")  # unlike Latin letters
GREEK = _SMALL_GREEK | {name.capitalize(): _SMALL_GREEK[name].upper() for name in _CAPITALS}

_ACCENTS = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
_NAME = re.compile(
    r"(?P<base>[A-Za-z]+?)(?:_?(?P<accent>bar|hat|tilde))?(?:_?(?P<digits>[0-9]+)|_(?P<letters>[A-Za-z0-9]+))?"
)


class _NameParts(NamedTuple):
    base: str
    accent: str
    subscript: str


class Vocabulary:
    """The names that may be typed. A symbol takes the place of a function or a constant that is spelt the same."""

    def __init__(self, symbols: Iterable[str] = (), unlisted: Iterable[str] = ()) -> None:
        """`unlisted` are further symbols, which are spelt in one way and are never offered to a learner."""
        self.symbols = tuple(symbols)
        self.names = frozenset([*self.symbols, *unlisted])
        self.meanings = {name: name for name in (*FUNCTIONS, *CONSTANTS)}
        self.meanings |= {"π": "pi", "√": "sqrt", "log_2": "log2", "log_10": "log10"}
        self.meanings |= {name: name for name in self.names}
        self.meanings |= {spelling: name for name in self.symbols for spelling in _spellings(name)}
        self.meanings |= {name: name for name in self.symbols}

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches the longest spelling, so that `xbar` is not read as x and `bar`."""
        return re.compile("|".join(map(re.escape, sorted(self.meanings, key=len, reverse=True))))


def canonical_name(written: str) -> str:
    """Give a symbol's name in Latin letters. Raises if it can't be one."""
    name = "".join(next((word for word, sign in GREEK.items() if sign == letter), letter) for letter in written)
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise TutorError(f"'{written[:40]}' can't be a symbol", "name it like n, sigma, w_0, x_i, y_bar or theta_hat_1")
    return name


def latex_of(name: str) -> str:
    """Typeset a symbol by its name: `theta_hat_1` is a θ with a hat and a subscript."""
    if not _NAME.fullmatch(name):
        return rf"\text{{{name}}}"
    base, accent, subscript = _parts(name)
    latex = _latex_of_word(base)
    if accent:
        is_wide = len(base) > 1 and base not in GREEK
        latex = rf"\{'overline' if is_wide and accent == 'bar' else accent}{{{latex}}}"
    return f"{latex}_{{{_latex_of_word(subscript)}}}" if subscript else latex


def _latex_of_word(word: str) -> str:
    if word in GREEK:
        return r"\varepsilon" if word == "epsilon" else f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"


def _parts(name: str) -> _NameParts:
    found = _NAME.fullmatch(name)
    if found is None:
        return _NameParts(name, "", "")
    return _NameParts(found["base"], found["accent"] or "", found["digits"] or found["letters"] or "")


def _spellings(name: str) -> Iterator[str]:
    base, accent, subscript = _parts(name)
    subscripts = [subscript, *filter(None, [GREEK.get(subscript)])]
    endings = [joint + one for one in subscripts for joint in ("_", "")] if subscript else [""]
    for stem in (base, *filter(None, [GREEK.get(base)])):
        for accented in _accented(stem, accent):
            yield from (unicodedata.normalize("NFD", accented + ending) for ending in endings)


def _accented(stem: str, accent: str) -> list[str]:
    if not accent:
        return [stem]
    in_words = [stem + accent, f"{stem}_{accent}", f"{accent}({stem})", f"{accent} {stem}"]
    is_one_letter = len(stem) == 1
    return [*in_words, stem + _ACCENTS[accent]] if is_one_letter else in_words
