"""A number that is typed plainly, or as arithmetic such as `(0.8 - 0.45)^2`."""

import math
import re
from contextlib import suppress

from tutor.core.algebra import Algebra, Vocabulary, as_latex, read_algebra
from tutor.core.algebra.tree import Numeral, evaluate
from tutor.core.errors import TutorError
from tutor.core.numbers import exact, read_number
from tutor.course.questions.replies import Preview

KEPT_DIGITS = 12  # so that what is saved is 0.1225, and not 0.12250000000000003
PREVIEW_DIGITS = 6

_NO_SYMBOLS = Vocabulary()
_PLAIN = re.compile(r"[+−-]?[\d\s.,_']*")  # anything else may be arithmetic


def read_arithmetic(typed: str) -> float:
    """Give the value of a typed number or calculation. Raises TutorError if it has none, or could have two."""
    if _PLAIN.fullmatch(typed):
        return read_number(typed)
    with suppress(TutorError):
        return read_number(typed)
    algebra = _read(typed)
    if doubt := algebra.doubt(even_slight=True):
        raise doubt
    value = evaluate(algebra.term, {})
    if math.isnan(value):
        raise TutorError(f"'{typed[:40]}' is not a finite number", "type one such as 0.5")
    return float(f"{value:.{KEPT_DIGITS}g}")


def preview_arithmetic(typed: str) -> Preview | None:
    """Show how a calculation is read, and what it comes to. None for a plain number, and for what can't be read."""
    try:
        algebra = _read(typed)
    except TutorError:
        return None
    if _PLAIN.fullmatch(typed) or isinstance(algebra.term, Numeral):
        return None
    latex = as_latex(algebra.term, {})
    try:
        value = exact(float(f"{read_arithmetic(typed):.{PREVIEW_DIGITS}g}"))
    except TutorError as error:
        return Preview(f"${latex}$", str(error))
    return Preview(rf"${latex} = \text{{{value}}}$")


def _read(typed: str) -> Algebra:
    try:
        return read_algebra(typed, _NO_SYMBOLS)
    except TutorError as error:
        if error.cause.startswith("unknown symbol"):
            raise TutorError(f"'{typed[:40]}' is not a number", "type one such as 0.5, 1/2, 50% or sqrt(2)/4") from None
        raise
