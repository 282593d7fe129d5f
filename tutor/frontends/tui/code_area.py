"""The text area of the built-in editor."""

from dataclasses import replace
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.message import Message
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import Selection, TextAreaTheme

from tutor.core.text import printable
from tutor.course.questions.code import MAX_LENGTH
from tutor.frontends.tui.surface import textual_colour
from tutor.render.screen.palette import style_of

INDENT = 4
UNDO_STEPS = 1000


def as_source(text: str) -> str:
    """Tidy text as the editor holds it: one kind of line end, no tabs, and no control codes."""
    return printable(text.replace("\r\n", "\n").replace("\r", "\n").expandtabs(INDENT))


class CodeArea(TextArea):
    """A text area for Python, in which every key takes effect as the app reads it.

    A stock TextArea inserts letters from its own queue and leaves other keys to the app's, so in a burst, as comes
    over a slow link, a backspace or an escape can land on the wrong side of a letter. Here every binding has priority,
    and the screen hands text straight to `type_text`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        *(replace(binding, priority=True) for binding in Binding.make_bindings(TextArea.BINDINGS)),
        Binding("enter,ctrl+j", "break_line", priority=True),
        Binding("tab", "indent", priority=True),
        Binding("shift+tab", "dedent", priority=True),
        Binding("alt+d", "delete_word_right", priority=True),
    ]

    class TooLong(Message):
        """Text was refused, because the code would have passed its limit."""

    def __init__(self, source: str, palette: str, *, is_ascii: bool) -> None:
        super().__init__(
            source, show_line_numbers=True, max_checkpoints=UNDO_STEPS, compact=True, highlight_cursor_line=False
        )
        self._palette = palette
        self._is_ascii = is_ascii

    def on_mount(self) -> None:
        base = Style(color="default", bgcolor="default") + style_of("", self._palette)
        selected = base + style_of("selected", self._palette)
        theme = TextAreaTheme(
            "tutor",
            gutter_style=base + style_of("muted", self._palette),
            cursor_line_gutter_style=base + style_of("strong", self._palette),
            cursor_style=selected,
            selection_style=selected,
            bracket_matching_style=base + Style(bold=True, underline=True),
        )
        self.register_theme(theme)
        self.theme = theme.name
        self.cursor_blink = False
        self.styles.color = textual_colour(base.color)
        self.styles.background = textual_colour(base.bgcolor)

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if not self._is_ascii:
            return strip
        return Strip([Segment(_masked(segment.text), segment.style) for segment in strip])

    def type_text(self, text: str) -> None:
        """Put typed or pasted text in place of the selection."""
        text = as_source(text)
        if len(self.text) - len(self.selected_text) + len(text) > MAX_LENGTH:
            self.post_message(self.TooLong())
        else:
            self.replace(text, *self.selection, maintain_selection_offset=False)

    def replace_all(self, source: str) -> None:
        """Replace the whole text, as one step to undo."""
        self.history.checkpoint()
        self.replace(source, (0, 0), self.document.end)
        self.history.checkpoint()
        self.go_to_end()

    def go_to_end(self) -> None:
        """Put the cursor after the last character that is not blank."""
        self.move_cursor(self._location_of(len(self.text.rstrip())))

    def select_first(self, words: str) -> None:
        """Select the first place that has these words, if any has."""
        start = self.text.find(words)
        if start >= 0:
            self.selection = Selection(self._location_of(start), self._location_of(start + len(words)))

    def scroll_cursor_visible(self, center: bool = False, animate: bool = False) -> Offset:
        # Undo and redo change the text before they move the cursor. If that adds or removes the scroll bar, TextArea
        # calls this while the cursor is on a line that has gone, and would raise. It calls again once the cursor moves.
        if self.cursor_location != self.clamp_visitable(self.cursor_location):
            return Offset(0, 0)
        return super().scroll_cursor_visible(center, animate)

    def action_paste(self) -> None:
        self.type_text(self.app.clipboard)

    def action_break_line(self) -> None:
        before = self._before_cursor()
        indent = _indent_of(before)
        if before.rstrip().endswith(":"):
            indent += INDENT
        self.type_text("\n" + " " * indent)

    def action_indent(self) -> None:
        if self.selection.is_empty:
            self.type_text(" " * (INDENT - len(self._before_cursor()) % INDENT))
        else:
            self._shift_lines(INDENT)

    def action_dedent(self) -> None:
        self._shift_lines(-INDENT)

    def action_delete_left(self) -> None:
        """Delete a character or, within the indent, one level of it."""
        before = self._before_cursor()
        if self.selection.is_empty and before and not before.strip(" "):
            row, column = self.cursor_location
            self.delete((row, (column - 1) // INDENT * INDENT), (row, column))
        else:
            super().action_delete_left()

    def _shift_lines(self, columns: int) -> None:
        """Change the indent of the selected lines, as one step to undo. The selection moves with its text."""
        (first, _), (last, last_column) = sorted(self.selection)
        if last > first and last_column == 0:
            last -= 1
        old = {row: self.document[row] for row in range(first, last + 1)}
        new = {row: " " * max(0, _indent_of(line) + columns) + line.lstrip(" ") for row, line in old.items()}
        if new == old:
            return
        start, end = (
            (row, max(0, column + len(new.get(row, "")) - len(old.get(row, "")))) for row, column in self.selection
        )
        self.replace("\n".join(new.values()), (first, 0), (last, len(old[last])))
        self.selection = Selection(start, end)

    def _before_cursor(self) -> str:
        row, column = min(self.selection)
        return self.document[row][:column]

    def _location_of(self, index: int) -> tuple[int, int]:
        *above, line = self.text[:index].split("\n")
        return len(above), len(line)


def _masked(text: str) -> str:
    """Put a question mark in each cell that is not ASCII. Spelling it out would move the text from under the cursor."""
    return "".join(letter if letter.isascii() else "?" * cell_len(letter) for letter in text)


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
