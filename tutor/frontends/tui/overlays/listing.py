"""The panel in plain numpy. Nothing else is on its rows, so that it can be copied off the screen and run."""

import re
from textwrap import wrap

from tutor.core.text import Line
from tutor.frontends.tui.overlays.page import TextPage
from tutor.render.screen.layout import SMALLEST
from tutor.render.screen.panes.footer import FooterItem
from tutor.render.screen.state import UiState
from tutor.study.presenter.panel import numpy_listing

_STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_CODE = re.compile(rf"(?:{_STRING}|[^#])*")  # what comes before a comment
_WORD = re.compile(rf" *(?:{_STRING}|[(\[]|[^ '\"(\[]+)")  # a line may be broken before any of these
_CHARACTER = re.compile(r"\\[xuU][0-9a-f]+|\\?.")  # an escape is not to be split
_CONTINUED = "    "


class ListingPage(TextPage):
    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, "This panel in plain numpy", margin=0)
        self._source = numpy_listing(ui.study)

    def title_lines(self, width: int) -> list[Line]:
        """Draw nothing: the title is the listing's first comment."""
        return []

    def footer_items(self) -> list[FooterItem]:
        return [*super().footer_items(), FooterItem("shift+drag", "select")]

    def lines_at(self, width: int) -> list[Line]:
        span = self.ui.writer.span
        lines: list[Line] = [(span(f"# {self.heading}", "heading"),)]
        for line in self._source.splitlines():
            shown, _ = span(line)
            for row in folded(shown, max(width, SMALLEST[0])):
                code, comment = _split_comment(row)
                lines.append((span(code, "code"), span(comment, "muted")))
        return lines


def folded(line: str, width: int) -> list[str]:
    """Fit a line of Python to a width, so that it still means the same.

    A comment moves above its code. Code is continued with a backslash in the very last column, since blanks that were
    copied after it would be an error.
    """
    if len(line) <= width:
        return [line]
    code, comment = _split_comment(line)
    lead = " " * (len(code) - len(code.lstrip())) + "# "
    comments = wrap(comment.lstrip("# "), width, initial_indent=lead, subsequent_indent=lead)
    code = code.rstrip()
    if len(code) <= width:
        return [*comments, code] if code else comments
    *continued, last = _broken(code, width - 1)
    return [*comments, *(row.ljust(width - 1) + "\\" for row in continued), last]


def _split_comment(line: str) -> tuple[str, str]:
    code = _CODE.findall(line)[0]
    return code, line[len(code) :]


def _broken(code: str, room: int) -> list[str]:
    """Break code between words. A string that is longer than a row, such as a path, is cut into several."""
    rows = [""]
    for word in _WORD.findall(code):
        for piece in _pieces(word, room - len(_CONTINUED)):
            if len(rows[-1]) + len(piece) <= room:
                rows[-1] += piece
            else:
                rows.append(_CONTINUED + piece.lstrip())
    return rows


def _pieces(word: str, room: int) -> list[str]:
    """Cut a long string into shorter ones, which Python joins again."""
    quote = word[-1]
    if len(word) <= room or quote not in "'\"":
        return [word]
    pieces = [""]
    for character in _CHARACTER.findall(word.strip()[1:-1]):
        if len(pieces[-1]) + len(character) > room - 3:
            pieces.append("")
        pieces[-1] += character
    return [f" {quote}{piece}{quote}" for piece in pieces]
