"""The built-in editor: the task, the draft, and the last reply."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import TextArea
from textual.widgets.text_area import TextAreaTheme

from tutor.core.text import Line, flowed, padded, printable
from tutor.render.screen.palette import style_of
from tutor.render.screen.state import UiState
from tutor.study import Attempt

INDENT = 4
SAVE_AFTER = 0.5  # seconds without a change
ROOM_TO_WRITE = 9  # rows
_HINTS = (("ctrl+r", "run"), ("esc", "save and go back"), ("ctrl+z", "undo"), ("ctrl+c", "quit"))


def _as_source(text: str) -> str:
    return printable(text.replace("\r\n", "\n").replace("\r", "\n").expandtabs(INDENT))


class Area(TextArea):
    """Every key takes effect as the app reads it.

    A stock TextArea inserts letters from its own queue and leaves other keys to the app's, so in a burst, as comes
    over a slow link, a backspace or an escape can land on the wrong side of a letter.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        *(replace(binding, priority=True) for binding in Binding.make_bindings(TextArea.BINDINGS)),
        Binding("enter,ctrl+j", "break_line", priority=True),
        Binding("tab", "indent", priority=True),
        Binding("shift+tab", "dedent", priority=True),
    ]

    def _forward_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            self._type(_as_source(event.text))
        elif not isinstance(event, events.Key):
            super()._forward_event(event)
        elif event.is_printable and event.character:
            self._type(event.character)

    def _type(self, text: str) -> None:
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def _before_cursor(self) -> str:
        row, column = min(self.selection)
        return self.document[row][:column]

    def _rows(self) -> range:
        (first, _), (last, column) = sorted(self.selection)
        return range(first, last + (column > 0 or last == first))

    def action_break_line(self) -> None:
        before = self._before_cursor()
        self._type("\n" + " " * (len(before) - len(before.lstrip(" ")) + INDENT * before.rstrip().endswith(":")))

    def action_indent(self) -> None:
        if self.selection.is_empty:
            self._type(" " * (INDENT - len(self._before_cursor()) % INDENT))
            return
        for row in self._rows():
            self.insert(" " * INDENT, (row, 0))

    def action_dedent(self) -> None:
        for row in self._rows():
            lead = self.document[row][:INDENT]
            self.delete((row, 0), (row, len(lead) - len(lead.lstrip(" "))))

    def action_delete_left(self) -> None:
        before, (row, column) = self._before_cursor(), self.cursor_location
        if self.selection.is_empty and before and not before.strip(" "):
            self.delete((row, (column - 1) // INDENT * INDENT), (row, column))
        else:
            super().action_delete_left()


class Lines(Widget):
    """The tutor's own lines, made afresh for each width."""

    DEFAULT_CSS = "Lines { height: auto; }"

    def __init__(self, make: Callable[[int], list[Line]], theme: str) -> None:
        super().__init__()
        self._make, self._theme = make, theme

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._make(max(1, width - 2)))

    def render_line(self, y: int) -> Strip:
        lines = self._make(max(1, self.size.width - 2))
        line = padded(((" ", ""), *(lines[y] if y < len(lines) else ())), self.size.width)
        return Strip([Segment(text, style_of(style, self._theme)) for text, style in line])


class EditorScreen(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = "EditorScreen Area { padding: 0; scrollbar-size: 0 0; min-height: 3; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"leave('{key}')", priority=True) for key in ("escape", "ctrl+r", "ctrl+c")
    ]

    def __init__(self, ui: UiState, attempt: Attempt, left_by: Callable[[str], None]) -> None:
        super().__init__()
        self._ui, self._attempt, self._left_by = ui, attempt, left_by
        self._saved = _as_source(ui.study.quiz.draft(attempt.question))
        self._saving: Timer | None = None
        self.area = Area(self._saved, show_line_numbers=True, compact=True, highlight_cursor_line=False)

    def compose(self) -> ComposeResult:
        yield Lines(self._task_lines, self._ui.theme)
        yield self.area
        yield Lines(self._reply_lines, self._ui.theme)
        yield Lines(self._key_lines, self._ui.theme)

    def on_mount(self) -> None:
        area, look = self.area, partial(style_of, theme=self._ui.theme)
        base = Style(color="default", bgcolor="default") + look("")
        area.register_theme(
            TextAreaTheme(
                "tutor",
                gutter_style=base + look("muted"),
                cursor_line_gutter_style=base + look("strong"),
                cursor_style=base + look("selected"),
                selection_style=base + look("selected"),
                bracket_matching_style=base + Style(bold=True, underline=True),
            )
        )
        area.theme, area.cursor_blink = "tutor", False
        area.styles.color, area.styles.background = (
            Color.parse("ansi_default") if colour is None or colour.is_default else Color.from_rich_color(colour)
            for colour in (base.color, base.bgcolor)
        )
        lines = area.text.rstrip().split("\n")
        area.move_cursor((len(lines) - 1, len(lines[-1])))
        if (start := area.text.find("...")) >= 0 and area.text == self._attempt.question.starter:
            # The starter's blank is selected, so that typing replaces it.
            row, column = area.text.count("\n", 0, start), start - area.text.rfind("\n", 0, start) - 1
            area.move_cursor((row, column))
            area.move_cursor((row, column + 3), select=True)

    def on_text_area_changed(self) -> None:
        if self._saving:
            self._saving.stop()
        self._saving = self.set_timer(SAVE_AFTER, self._save)

    def on_unmount(self) -> None:
        self._save()

    def action_leave(self, key: str) -> None:
        self._save()
        self.app.pop_screen()
        self._left_by(key)

    def _save(self) -> None:
        if self.area.text != self._saved:
            self._saved = self.area.text
            self._ui.study.progress.save_draft(self._attempt.question.id, self._saved)

    def _rule(self, width: int) -> Line:
        return (self._ui.writer.span("─" * width, "muted"),)

    def _task_lines(self, width: int) -> list[Line]:
        """The question, after the step's text if that leaves room to write."""
        writer, step = self._ui.writer, self._ui.study.step
        title, prose = (writer.span(step.title, "heading"),), [*filter(None, writer.prose(step.prose, width))]
        task = [*writer.item((writer.span("◇ ", "accent"),), self._attempt.prompt(), width), self._rule(width)]
        spare = self._ui.size[1] - len([title, *task, *self._reply_lines(width), *self._key_lines(width)])
        return [title, *(prose if spare - len(prose) >= ROOM_TO_WRITE else []), *task]

    def _reply_lines(self, width: int) -> list[Line]:
        """The last thing that the tutor said: a reply or a hint."""
        said = [line for _, text in self._attempt.remarks()[-1:] for line in self._ui.writer.prose(text, width)]
        return [self._rule(width), *filter(None, said)][: max(1, self._ui.size[1] * 2 // 5)]

    def _key_lines(self, width: int) -> list[Line]:
        return flowed([((key, "key"), (f" {does}", "muted")) for key, does in _HINTS], width, 3)[:1]
