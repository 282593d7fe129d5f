"""CSV in which no one's text can become a formula, and a name can't become a number or a date."""

import csv
import io
import re
from collections.abc import Iterable

from tutor.core.text import printable

Row = list[str | int]

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one, and after each line.
_FORMULA_START = re.compile(r'(?:^|(?<=[;\n]))([\s"]*)(?=[-+=@－＋＝＠])')
_NUMBER = re.compile(r"-?[0-9.]+(e[-+]?[0-9]+)?")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_CONVERTED = re.compile(rf"true|false|(?=.*\d)([-\d\s.,:/%$()e]|{_MONTH})+", re.IGNORECASE)
_SURVIVES = re.compile("[1-9][0-9]{0,10}")  # a student number that reads the same as a number


class Name(str):
    """A cell that must stay as it is spelt."""


def as_csv(rows: Iterable[Row]) -> bytes:
    """UTF-8 whatever the locale, so that no name is respelt."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_cell(value) for value in row] for row in rows)
    return out.getvalue().encode()


def _cell(value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    if isinstance(value, Name) and _CONVERTED.fullmatch(value[:100]) and not _SURVIVES.fullmatch(value):
        return "'" + _without_formulas(value).removeprefix("'")
    return value if _NUMBER.fullmatch(value) else _without_formulas(value)


def _without_formulas(text: str) -> str:
    return _FORMULA_START.sub(r"'\1", printable(text))
