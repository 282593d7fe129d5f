"""The line in which a search is typed."""

from textual.containers import Horizontal
from textual.strip import Strip
from textual.widgets import Input

from tutor.frontends.tui.surface import StyledLines, strip_of
from tutor.render.screen.entry import Entry
from tutor.render.screen.state import UiState


class SearchBox(Input, inherit_bindings=False):
    """An Input that is edited as every other line of the tutor is: by the same keys, and up to the same limit."""

    def __init__(self, ui: UiState, placeholder: str) -> None:
        super().__init__(placeholder=f" {placeholder}", select_on_focus=False)  # the cursor takes the first cell
        self.cursor_blink = False
        self._ui = ui

    @property
    def text(self) -> str:
        """What is searched for."""
        return self.value.strip()

    def labelled(self) -> Horizontal:
        """Give the box in its row, after its label."""
        label = StyledLines(lambda _: [(self._ui.writer.span("search ▸", "accent"),)], self._ui.theme)
        return Horizontal(label, self, id="search")

    def press(self, key: str) -> bool:
        """Type a character, or obey a key that moves or deletes. Says whether the search has changed."""
        entry = Entry(self.value, self.cursor_position)
        entry.press(key)
        return self._adopt(entry)

    def paste(self, text: str) -> bool:
        """Insert text at the cursor. Says whether the search has changed."""
        entry = Entry(self.value, self.cursor_position)
        entry.insert(text)
        return self._adopt(entry)

    def render_line(self, y: int) -> Strip:
        """Draw the line in the theme's colours, and in letters that this terminal has."""
        role = "" if self.value else "muted"
        line = [
            self._ui.writer.span(segment.text, "selected" if segment.style and segment.style.reverse else role)
            for segment in super().render_line(y)
        ]
        return strip_of(tuple(line), self._ui.theme).adjust_cell_length(self.size.width, self.rich_style)

    def _adopt(self, entry: Entry) -> bool:
        before = self.text
        self.value = entry.text
        self.cursor_position = entry.cursor
        return self.text != before
