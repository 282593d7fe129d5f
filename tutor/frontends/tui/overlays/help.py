"""The page of keys, knobs and signs."""

from collections.abc import Sequence

from tutor.core.text import Line, width_of
from tutor.frontends.tui.overlays.page import TextPage
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import hanging
from tutor.study.presenter.help import HelpRow, screen_help


class HelpPage(TextPage):
    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, "Help")
        self._sections = screen_help(ui.study, ascii_only=ui.writer.glyphs == "ascii")

    def lines_at(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for title, rows in self._sections:
            heading = self.ui.writer.span(f"{title} ", "strong")
            lines.append(())
            lines.append((heading, *self.rule(width - width_of([heading]))))
            lines += self._table(rows, width)
        return lines

    def _table(self, rows: Sequence[HelpRow], width: int) -> list[Line]:
        """Draw names, each with its meaning hanging beside it."""
        writer = self.ui.writer
        if not any(row.name for row in rows):
            return [line for row in rows for line in writer.literal(row.meaning, width, "code")]
        names: list[Line] = [(writer.span(row.name, "key"),) for row in rows]
        indent = min(max(map(width_of, names)) + 2, width // 2)
        return [
            line
            for name, row in zip(names, rows, strict=True)
            for line in hanging(name, writer.literal(row.meaning, width - indent), indent)
        ]
