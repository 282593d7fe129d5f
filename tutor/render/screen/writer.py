"""Writing lines that this terminal can show."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.cells import cell_len

from tutor.core.text import Line, Span, padded, restyled, width_of
from tutor.render.charts import Glyphs, lettered
from tutor.render.screen.entry import Entry
from tutor.render.typeset import typeset, wrap

_UNBREAKABLE = "\ue000"  # stands in for the space under the cursor, which wrapping would drop
_ASCII_SYMBOLS = str.maketrans("━─●‹›▸▾▴◇✓✗◆·↑↓←→", "=-O<>>v^?+x*-^v<>")


@dataclass(frozen=True)
class LineWriter:
    glyphs: Glyphs

    @property
    def is_ascii(self) -> bool:
        return self.glyphs == "ascii"

    def span(self, text: str, style: str = "") -> Span:
        """Give literal text as a span."""
        return lettered(text.translate(_ASCII_SYMBOLS) if self.is_ascii else text, self.glyphs), style

    def literal(self, text: str, width: int, style: str = "") -> list[Line]:
        """Wrap literal text."""
        return list(wrap((self.span(text, style),), width))

    def prose(self, markdown: str, width: int) -> list[Line]:
        """Typeset markdown."""
        return list(typeset(markdown, width, self.is_ascii))

    def item(self, lead: Line, markdown: str, width: int, style: str = "") -> list[Line]:
        """Typeset markdown that hangs from a mark or a letter."""
        indent = width_of(lead)
        first, *rest = self.prose(markdown, width - indent) or [()]
        return [restyled(line, style) for line in [(*lead, *first), *indented(rest, indent)]]

    def bar(self, share: float, width: int, style: str = "accent") -> Line:
        """Draw a progress bar."""
        filled = round(share * width)
        return self.span("━" * filled, style), self.span("─" * (width - filled), "muted")

    def typing(self, label: str, entry: Entry, width: int) -> Line:
        """Draw a label and an entry, which slides to keep its cursor in view."""
        lead = self.span(f"{label} ▸ ", "accent")
        room = max(1, width - cell_len(lead[0]) - 2)
        before, after = self._around_cursor(entry)
        before = before[-room:]
        while cell_len(before) > room:
            before = before[1:]
        return lead, (before, ""), (after[:1] or " ", "selected"), (after[1 : 1 + room - cell_len(before)], "")

    def writing(self, entry: Entry, width: int) -> list[Line]:
        """Draw an entry on as many lines as it needs."""
        before, after = self._around_cursor(entry)
        caret = after[:1].strip() or _UNBREAKABLE
        first, *rest = wrap(((before, ""), (caret, "selected"), (after[1:], "")), width - 2)
        lines = [(self.span("▸ ", "accent"), *first), *indented(rest)]
        return [tuple((text.replace(_UNBREAKABLE, " "), style) for text, style in line) for line in lines]

    def _around_cursor(self, entry: Entry) -> tuple[str, str]:
        before, _ = self.span(entry.text[: entry.cursor])
        after, _ = self.span(entry.text[entry.cursor :])
        return before, after


def blank_lines(count: int) -> list[Line]:
    """Give so many empty lines."""
    return [()] * count


def indented(lines: Iterable[Line], columns: int = 2) -> list[Line]:
    """Move lines to the right."""
    return [((" " * columns, ""), *line) for line in lines]


def hanging(name: Line, lines: list[Line], indent: int) -> list[Line]:
    """Set lines beside a name, or under it if it is too long for the indent."""
    if not lines or width_of(name) >= indent:
        return [name, *indented(lines, indent)]
    return [(*padded(name, indent), *lines[0]), *indented(lines[1:], indent)]
