"""A text file's encoding, separator and quote."""

import logging
import re

from tutor.core.errors import TutorError
from tutor.tables.reading.cells import is_number, is_word
from tutor.tables.reading.records import DelimitedText, lines_of

_DELIMITERS = ",;\t|"
_QUOTED = re.compile(r'(?<![^\s,;|])"[^"]*(""[^"]*)*"')
_COMMA_OUTSIDE_A_NUMBER = re.compile(r"(?<!\d),|,(?!\d)")
_DECIMAL_COMMA = re.compile(r"(^|,) ?[-+$]?\d+,\d")
_THOUSANDS_COMMA = re.compile(r"(^|,) ?[-+$]?\d{1,3},\d{3}(?!\d)")
_DECIMAL_POINT = re.compile(r"\.(\d\d?|\d{4,})(,|$)")


def open_text(data: bytes, place: str) -> DelimitedText:
    from clevercsv import Detector

    text = decoded(data, place)
    start = text[:200_000]
    head = _first_lines(start)
    unquoted = _first_lines(_QUOTED.sub("text", start))
    # Titles are at the top and say nothing of the dialect, so the sample is from further down where there is a choice.
    sample = "\n".join(line[:500] for line in head[-40:])
    candidates = _delimiters_in_use(unquoted[-40:])
    dialect = Detector().detect(sample, delimiters=candidates or [" "]) if sample else None
    quote = "'" if dialect and dialect.quotechar == "'" and '"' not in text else '"'
    delimiter = (dialect and dialect.delimiter) or next(iter(candidates), " ")
    if delimiter == " " or _leaves_numbers_together(unquoted, delimiter):
        spaced = "\n".join(" ".join(line.split()) for line in lines_of(text))
        return DelimitedText(place, spaced.replace('\\"', '""'), " ", quote)  # R writes a quote in a name as \"
    return DelimitedText(place, text, delimiter, quote, may_split_numbers=_may_split_numbers(head))


def decoded(data: bytes, place: str) -> str:
    """Give a file's text, with every line ending as a newline."""
    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # it would warn on stderr of any empty file
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        cause = "a NUL byte shows that this is not plain text, or is damaged"
        raise TutorError(cause, "save the table again as CSV (UTF-8) or .xlsx", f"{place}:{line}")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _first_lines(text: str) -> list[str]:
    return [line for line in text.split("\n")[:120] if line.strip()]


def _delimiters_in_use(lines: list[str]) -> list[str]:
    """List the delimiters that most rows have. A comma is none if it stays inside numbers, as in 1,5;2,5."""
    rows = [line for line in lines if any(map(str.isdigit, line))] or lines
    counts = {mark: sum(mark in line for line in rows) for mark in _DELIMITERS}
    spaced = sum(len(line.split()) > 1 for line in rows)
    found = [mark for mark in _DELIMITERS if counts[mark] > max(spaced, *counts.values()) / 2]
    outside = sum(bool(_COMMA_OUTSIDE_A_NUMBER.search(line)) for line in rows)
    if len(found) > 1 and "," in found and outside < counts[","] / 2:
        found.remove(",")
    return found


def _leaves_numbers_together(lines: list[str], delimiter: str) -> bool:
    """Whether spaces are the true separator, and the delimiter a decimal comma or a tab that pads a column.

    A header that fits one of the two readings settles it.
    """
    rows = [line for line in lines[-40:] if any(map(is_number, line.split()))]
    together = [line for line in rows if any(map(_is_several_numbers, line.split(delimiter)))]
    if 2 * len(together) <= len(lines[-40:]):
        return False
    cells = rows[-1].split(delimiter)
    words = rows[-1].split()
    for header in lines:
        if not any(map(is_number, header.replace(delimiter, " ").split())):
            if len(header.split()) == len(words):
                return True
            if len(header.split(delimiter)) == len(cells):
                return False
    return sum(map(is_number, words)) > sum(map(is_number, cells))


def _is_several_numbers(cell: str) -> bool:
    return is_word(cell) and sum(map(is_number, cell.split())) > 1


def _may_split_numbers(head: list[str]) -> bool:
    """Whether every row has a comma that could be part of a number. R, which quotes its names, writes no such thing."""
    rows = head[1:][-40:]
    comma = _THOUSANDS_COMMA if any(map(_DECIMAL_POINT.search, rows)) else _DECIMAL_COMMA
    return all(map(comma.search, rows)) and not all(line.startswith('"') for line in head)
