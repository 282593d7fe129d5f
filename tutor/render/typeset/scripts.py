"""What to write in place of a script that shows in brackets, as in x_(id) or e^(−x²)."""

import re

from tutor.core.errors import TutorError
from tutor.core.transliterate import SUBSCRIPTS, SUPERSCRIPTS
from tutor.render.typeset.rendering import ShownFormula

_BRACKETED_SCRIPT = re.compile(r"([^\W_]+|\S?)([_^])\(((?:[^()\n]|\([^()\n]*\))*)\)?")
_TAKES_LIMITS = re.compile("(?:min|max|lim|sup|inf|[Σ∏⋃⋂∫])$")


def bracketed_script_fault(formula: ShownFormula, width: int) -> TutorError | None:
    """Make the fault for the first such script that a formula shows, if it has one."""
    found = _BRACKETED_SCRIPT.search(formula.text)
    if found is None:
        return None
    base, sign, script = found.groups()
    if formula.is_display:
        cause = f"in {width} columns this display is too large to be drawn tall, and shows {found[0]}"
        return TutorError(cause, r"split it into two displays, or into shorter rows with \\")
    return TutorError(
        f"this formula shows {found[0]}", f"display it between $$ and $$, or {_rewriting(base, sign, script)}"
    )


def _rewriting(base: str, sign: str, script: str) -> str:
    """Say how else to write a script within a sentence."""
    if _TAKES_LIMITS.search(base):
        return r"keep one letter as the limit, as in \min_f, and say its range in words"
    if sign == "^" and base.endswith("e"):
        return r"write \exp(...)"
    if sign == "^" and script.lstrip("−") == "1/2":
        return r"write \sqrt{...} or 1/\sqrt{...}"
    small = SUPERSCRIPTS if sign == "^" else SUBSCRIPTS
    lacking = " ".join(dict.fromkeys(character for character in script if character not in small and character.strip()))
    return f"give the script a name of one letter (there is no small {lacking or 'space'})"
