"""What every part of one typesetting pass shares."""

from dataclasses import dataclass, field

from tutor.core.errors import TutorError
from tutor.core.text import printable
from tutor.core.transliterate import to_ascii


@dataclass(frozen=True)
class Rendering:
    ascii_only: bool
    faults: list[tuple[int, TutorError]] = field(default_factory=list)  # each with its line, counted from 0
    footnote_numbers: dict[str, int] = field(default_factory=dict)  # by label

    def shown(self, text: str) -> str:
        """Make an author's text fit to go to the terminal."""
        return to_ascii(printable(text)) if self.ascii_only else printable(text)

    def glyph(self, unicode: str, plain: str) -> str:
        return plain if self.ascii_only else unicode

    def fault(self, line: int, cause: str, remedy: str) -> None:
        self.faults.append((line, TutorError(printable(cause), printable(remedy))))
