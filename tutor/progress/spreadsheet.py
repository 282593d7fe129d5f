"""CSV that a spreadsheet shows as it was written: no one's text can become a formula, a number or a date."""

import csv
import io
import re
from collections.abc import Iterable

from tutor.core.text import printable

CsvRow = list[str | int]

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one, and after each line.
_FORMULA_START = re.compile(r'(?:^|(?<=[;\n]))([\s"]*)(?=[-+=@－＋＝＠])')
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
# Truth values, error values, and digits among the signs of numbers, money, dates and times.
_CONVERTED = re.compile(
    rf"true|false|#[a-z/0]+[!?]?|(?=.*\d)([-+−\d\s.,'’:/%$£€¥()etz]|[ap]m?\b|{_MONTH})+", re.IGNORECASE
)
_LONGEST_CONVERTED = 100
_SURVIVES = re.compile("[1-9][0-9]{0,10}")  # a whole number, such as a student's, that reads the same as a number
_NUMBER_OR_TIME = re.compile(r"-?[0-9.]+(e[-+]?[0-9]+)?|[0-9]{4}-[-0-9 :]+")
_SIGNED_DIGITS = re.compile(r" *[-+][-0-9 .,()%]*")  # a mark, a telephone number, or the dash that stands for no mark


class ValueCell(str):
    """A number or a time, which a spreadsheet is meant to read as one. If it is neither, it stays text."""


class KeptCell(str):
    """A cell of someone's own table, which must read back as it came, 007 too. Only a formula is made text."""


def as_csv(rows: Iterable[CsvRow]) -> bytes:
    """Give the rows in UTF-8 whatever the locale, with the byte-order mark by which Excel knows it."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_cell(value) for value in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _cell(value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    if isinstance(value, ValueCell) and _NUMBER_OR_TIME.fullmatch(value):
        return value
    if isinstance(value, KeptCell) and _SIGNED_DIGITS.fullmatch(value):
        return value
    text = _FORMULA_START.sub(r"'\1", printable(value))
    if isinstance(value, KeptCell):
        return text
    if _CONVERTED.fullmatch(value.strip()[:_LONGEST_CONVERTED]) and not _SURVIVES.fullmatch(value):
        return "'" + text.removeprefix("'")
    return text
