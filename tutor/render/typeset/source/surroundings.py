"""What lies around a position in markdown that has not been parsed yet: its line, its paragraph and its quotation."""

import re

from tutor.render.typeset.source.text import IndexedText

BEFORE_FENCE_OR_HEADING = r"\n(?=[ \t>]*(?:```|~~~|#{1,6}[ \t]))"
_BEFORE_BLANK_LINE = r"\n(?=[ \t>]*$)"
BEFORE_LIST_ITEM = r"\n(?=[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t])"
_MARGIN = re.compile(r"[ \t>]{0,200}")
_MARGIN_AND_MARKERS = re.compile(r"(?:[ \t>]|[-*+] |\d{1,9}[.)] ){0,200}")
_HEADING = re.compile(r"[ \t>]{0,200}#{1,6}[ \t]")
_CONTEXT = 40  # characters on either side of a delimiter that help to judge it


class Surroundings:
    """A text, of which nothing past `limit` is looked at."""

    def __init__(self, source: IndexedText, limit: int) -> None:
        self.source = source
        self.limit = limit

    def paragraph_end(self, position: int) -> int:
        line = self.source.line_of(position)
        if _HEADING.match(self.source.text, self.source.line_start(line)):
            return min(self.limit, self.source.line_end(line))
        ends = [self.source.find(pattern, position) for pattern in (_BEFORE_BLANK_LINE, BEFORE_FENCE_OR_HEADING)]
        return min(self.limit, *ends)

    def starts_line(self, position: int) -> bool:
        line_start = self.source.line_start(self.source.line_of(position))
        return _MARGIN.fullmatch(self.source.text, line_start, position) is not None

    def inside(self, start: int, inner: int, end: int) -> str:
        """Give the text of a formula, without the > that begins each of its lines in a quotation."""
        margin = _MARGIN_AND_MARKERS.match(self.source.text, self.source.line_start(self.source.line_of(start)))
        depth = margin[0].count(">") if margin else 0
        inside = self.source.text[inner:end]
        return re.sub(rf"\n(?:[ \t]*>){{1,{depth}}}", "\n", inside) if depth else inside

    def before(self, position: int) -> str:
        return self.source.text[max(0, position - _CONTEXT) : position]

    def after(self, position: int) -> str:
        return self.source.text[position : min(position + _CONTEXT, self.limit)]
