"""What every part of one typesetting pass shares."""

from typing import NamedTuple

from tutor.core.errors import TutorError
from tutor.core.text import printable


class ShownFormula(NamedTuple):
    line: int  # of its source, counted from 0
    text: str
    is_display: bool


class Rendering:
    def __init__(self, ascii_only: bool) -> None:
        self.ascii_only = ascii_only
        self.faults: list[tuple[int, TutorError]] = []  # each with its line, counted from 0
        self.formulas: list[ShownFormula] = []
        self.footnote_numbers: dict[str, int] = {}  # by label

    def shown(self, text: str) -> str:
        """Make an author's text fit to go to the terminal."""
        if not self.ascii_only:
            return printable(text)
        from tutor.core.transliterate import to_ascii

        return to_ascii(printable(text))

    def glyph(self, unicode: str, plain: str) -> str:
        return plain if self.ascii_only else unicode

    def fault(self, line: int, cause: str, remedy: str) -> None:
        self.faults.append((line, TutorError(printable(cause), printable(remedy))))
