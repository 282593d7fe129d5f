"""Numbers as people read and type them."""

import math
import re

from tutor.core.errors import TutorError

ZERO = 1e-20  # a risk below this is rounding error

_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, _'\u00a0\u202f])\d{3}(\1\d{3})*(\.\d*)?", re.ASCII)


def figure(value: float, digits: int = 2, error: float = 0.0) -> str:
    """Spell a measured value to so many significant digits: 0.052, 0.10, 137, 2.3e7. An int is printed whole.

    If it may be off by `error`, only the digits that are known are printed.
    """
    if isinstance(value, int):
        return str(value)
    if not math.isfinite(value):
        return "none" if math.isnan(value) else str(value)
    if 0 < error < math.inf:
        unit = 10.0 ** math.ceil(math.log10(2 * error))  # of the last digit that is known
        if abs(value) < unit:
            return f"<{figure(unit, 1)}" if value >= 0 else f">{figure(-unit, 1)}"
        units = round(value / unit)
        if len(str(abs(units))) <= digits:
            value, digits = units * unit, len(str(abs(units)))
    if abs(value) < ZERO:
        return "0"
    mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
    if -4 < int(power) < 5:
        return f"{value:.{max(0, digits - 1 - int(power))}f}"
    return f"{mantissa}e{int(power)}"


def rough_if_long(count: float) -> float:
    """Give a count as a metric. A long one becomes a float, so that `figure` prints only its first digits."""
    return count if count < 100_000 else float(count)


def exact(value: float) -> str:
    """Spell a chosen value, as short as it can be written without change: 0.3, 12, 1e-6."""
    return re.sub(r"e\+?(-?)0*", r"e\1", repr(value).removesuffix(".0"))


def read_number(text: str, whole: bool = False) -> float:
    """Read `.5`, `1/2`, `5e-1`, `0,5` or `50%`. Where a whole number is due, `1,000` can only be a thousand."""
    spelling = text.strip().lower().replace("−", "-")
    if not spelling:
        raise TutorError("the answer is blank", "type a number such as 0.5")
    top, slash, bottom = spelling.removesuffix("%").partition("/")
    value = _read_decimal(top.strip(), text, whole)
    divisor = _read_decimal(bottom.strip(), text, whole) if slash else 1
    if spelling.endswith("%"):
        divisor *= 100
    if divisor == 0 or not math.isfinite(divisor) or not math.isfinite(value / divisor):
        raise TutorError(f"'{text[:40]}' is not a finite number", "type one such as 0.5")
    return value / divisor


def read_share(text: str, most: int) -> tuple[int, int] | None:
    """Read `3/5` as 3 out of 5. Gives None unless it is at least one, out of at most `most`."""
    found = re.fullmatch(r"([0-9]{1,9}) */ *([0-9]{1,9})", text)
    if found and 1 <= int(found[1]) <= int(found[2]) <= most:
        return int(found[1]), int(found[2])
    return None


def _read_decimal(spelling: str, typed: str, whole: bool) -> float:
    decimal = _DECIMAL.fullmatch(spelling)
    grouped = _GROUPED.fullmatch(spelling)
    if grouped and decimal and not whole:
        large = spelling.replace(",", "")
        small = exact(float(spelling.replace(",", ".")))
        raise TutorError(f"'{spelling}' could mean {large} or {small}", "type the one you mean, without the comma")
    if grouped:
        return float(spelling.replace(grouped[1], ""))
    if decimal:
        return float(spelling.replace(",", "."))
    raise TutorError(f"'{typed[:40]}' is not a number", "type one such as 0.5, 1/2, 5e-1 or 50%")
