"""What all overlays share: a title, a footer, notices, and input that is obeyed in order."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from tutor.core.text import Line
from tutor.frontends.tui.keyboard import press_in, reporting
from tutor.frontends.tui.mouse import target_at
from tutor.frontends.tui.surface import FrameView, StyledLines, textual_colour
from tutor.frontends.tui.terminal.paced_screen import PacedScreen
from tutor.frontends.tui.typing_screen import TypingScreen, typed_text
from tutor.render.screen.frame import compose
from tutor.render.screen.layout import SMALLEST, is_too_small
from tutor.render.screen.palette import style_of
from tutor.render.screen.panes.footer import FooterItem, footer_of, key_item
from tutor.render.screen.panes.messages import notice_rows, status_rows
from tutor.render.screen.state import UiState


class Overlay(PacedScreen, TypingScreen, inherit_bindings=False):
    """A screen over the lesson. Its constructor, and any method that takes input, may refuse by raising TutorError.

    Its widgets draw and scroll, but get no keys or clicks of their own: each has its own queue, so in a burst the keys
    after an `enter` would reach the overlay before it had closed. The overlay works them itself, as the app reads.
    """

    AUTO_FOCUS = "SearchBox"

    def __init__(self, ui: UiState, heading: str) -> None:
        super().__init__()
        self.ui = ui
        self.heading = heading
        self.box = Vertical(id="box")
        self._backdrop = FrameView()
        self._bottom = StyledLines(lambda _: self._bottom_lines, ui.theme, id="bottom")
        self._bottom_lines: list[Line] = []
        base = style_of("", ui.theme)
        self.styles.color = textual_colour(base.color)
        self.styles.background = textual_colour(base.bgcolor)

    # What each kind of overlay defines.

    def compose_box(self) -> ComposeResult:
        """Give the widgets under the title."""
        raise NotImplementedError

    def footer_items(self) -> list[FooterItem]:
        """List the keys that the footer names, besides esc."""
        raise NotImplementedError

    def begin(self) -> None:
        """Get ready for the first key. The widgets have their sizes by now."""

    def press(self, key: str) -> None:
        """Handle a key other than esc. A key is its character if it has one, and otherwise its name."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Handle pasted text, which is never taken for keys."""

    def click(self, x: int, y: int) -> None:
        """Handle a press of the mouse's button above the footer."""

    def shows_lesson(self) -> bool:
        """Say whether the main screen shows round the box."""
        return False

    # What is common.

    def compose(self) -> ComposeResult:
        self.update_bottom()
        yield self._backdrop
        with Vertical(id="room"), self.box:
            yield StyledLines(self.title_lines, self.ui.theme)
            yield from self.compose_box()
        yield self._bottom

    def title_lines(self, width: int) -> list[Line]:
        """Draw the top of the box."""
        return [(self.ui.writer.span(self.heading, "heading"),)]

    def rule(self, width: int) -> Line:
        """Draw a faint line across."""
        return (self.ui.writer.span("─" * width, "muted"),)

    def footer_line(self, width: int) -> Line:
        """Draw the bottom row."""
        return footer_of(self.ui, [*self.footer_items(), key_item("escape", "back")], width)

    def close(self) -> None:
        """Go back to the lesson, which gets the very next key."""
        self.app.pop_screen()

    def take(self, event: events.Event) -> bool:
        match event:
            case events.Key():
                self._press(typed_text(event) or event.key)
            case events.Paste():
                self._paste(event.text)
            case events.MouseScrollDown():
                self._press("down")
            case events.MouseScrollUp():
                self._press("up")
            case events.MouseDown() if not self._is_on_scroll_bar(event):
                if event.button == 1:
                    self._click(event.x, event.y)
            case _:
                return False  # a scroll bar works itself
        return True

    def redraw(self) -> None:
        ui = self.ui
        self.set_class(is_too_small(ui.size), "too-small")
        if self.shows_lesson() or is_too_small(ui.size):
            self._backdrop.show_behind(compose(ui), ui.theme)
        self.update_bottom()
        self.paint()

    def update_bottom(self) -> None:
        """Bring the notice, the status lines and the footer up to date."""
        ui = self.ui
        width = max(ui.size[0], SMALLEST[0]) - 2
        lines = [*notice_rows(ui, width), *status_rows(ui, width), self.footer_line(width)]
        if lines != self._bottom_lines:
            self._bottom.refresh(layout=len(lines) != len(self._bottom_lines))
            self._bottom_lines = lines

    def _press(self, key: str) -> None:
        press_in(self.ui, key, self._press_or_close)

    def _press_or_close(self, key: str) -> None:
        if key == "escape":
            self.close()
        else:
            self.press(key)

    def _paste(self, text: str) -> None:
        if not is_too_small(self.ui.size):
            with reporting(self.ui):
                self.paste(text)

    def _is_on_scroll_bar(self, event: events.MouseDown) -> bool:
        bars = (widget.vertical_scrollbar for widget in self.box.children if widget.show_vertical_scrollbar)
        return any(bar.region.contains(event.x, event.y) for bar in bars)

    def _click(self, x: int, y: int) -> None:
        columns, rows = self.ui.size
        if is_too_small(self.ui.size):
            return
        if y < rows - 1:
            with reporting(self.ui):
                self.click(x, y)
        elif target := target_at(self.footer_line(columns - 2), x - 1):
            self._press(target.key)
