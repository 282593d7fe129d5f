"""What one cell says: a number, that a value is missing, or some other text."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

LARGEST = 1e100  # risks are squares, and sums of them must stay finite

_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "none", "nil", "missing", "\\n", "?", "-", "--", ".", ".."}
    | {"–", "—", "#n/a", "#nv", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
)
_CURRENCY = "[$€£¥₹]"
_NUMBER = re.compile(rf"([+-]?) ?({_CURRENCY}?) ?([+-]?)([\d.,' ]*\d[.,]?)(e[+-]?\d+)? ?(%|{_CURRENCY}|)")
_DIGITS = {  # by decimal mark; groups are of three, or of two and then three as in India
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}([{other}' ])(?:(?:\d{{3}}\1)*|(?:\d\d\1)+)\d{{3}})(?:[{mark}]\d*)?")
    for mark, other in (".,", ",.")
}
_PLAIN = str.maketrans({"−": "-", "–": "-", "’": "'", "\u00a0": " ", "\u202f": " ", "\u2009": " "})
_PLAIN |= {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width; NFKC would also make 10² into 102

TWO_READINGS = re.compile(r"\s*[+-]?[1-9]\d{0,2}[.,]\d{3}\s*")  # a decimal, or a thousand times that
SHORT_UNIT = r"°.|(?:[kcmµ]?[gmsl]|h|min|yrs?|years|usd|eur|lbs?)(?:[²³23]|/\w+)?"
_MEASUREMENT = re.compile(rf"(.*?\d)( [^\d\s]\S*|{SHORT_UNIT})")


class CellNumber(NamedTuple):
    value: float  # NaN if missing
    proves: str = ""  # the decimal mark that this spelling rules in, if any
    unsure: str = ""  # the mark in a spelling such as 1,234, whose `value` takes it for a decimal mark
    unit: str = ""  # % or a currency sign, which `value` ignores


@lru_cache(maxsize=4096)
def read_cell(cell: str) -> CellNumber | None:
    """Read a cell as a number, or give None for text.

    It knows 1234.5, 1,234.5, 1.234,5, 1 234,5, 1e-3, −5, (5), 5-, $5 and 5%.
    """
    text = cell.strip().lower()
    if text in _MISSING:
        return CellNumber(math.nan)
    text = text.translate(_PLAIN)
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if not (found := _NUMBER.fullmatch(text)):
        return None
    sign, unit_before, late_sign, digits, power, unit_after = found.groups("")
    marks = [mark for mark, spelling in _DIGITS.items() if spelling.fullmatch(digits)]
    if not marks or (sign and late_sign) or (unit_before and unit_after):
        return None
    has_two_readings = bool(TWO_READINGS.fullmatch(digits))
    mark = digits[-4] if has_two_readings else marks[0]
    bare = re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".")
    value = float(sign + late_sign + bare + power)
    if abs(value) > LARGEST:
        return None
    unit = unit_before or unit_after
    if has_two_readings and not power:
        return CellNumber(value, unsure=mark, unit=unit)
    if has_two_readings or len(marks) == 1:
        return CellNumber(value, proves=mark, unit=unit)
    return CellNumber(value, unit=unit)


def is_number(cell: str) -> bool:
    number = read_cell(cell)
    return number is not None and not math.isnan(number.value)


def is_word(cell: str) -> bool:
    return read_cell(cell) is None


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def shared_unit(cells: Iterable[str]) -> str:
    """The unit that follows the number in every one of these cells, as in `12 kg`, or "" if there is none."""
    filled = (cell.strip() for cell in cells if cell and not is_missing(cell))
    first = next(filled, "")
    found = _MEASUREMENT.fullmatch(first[:100])
    if not found or is_number(first) or not is_number(found[1]):
        return ""
    unit = found[2]
    return unit if all(cell.endswith(unit) and is_number(cell.removesuffix(unit)) for cell in filled) else ""
