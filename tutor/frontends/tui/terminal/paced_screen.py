"""A modal screen that is painted as the main one is: once for a burst, in step with the link, and only where changed.

Textual would paint it four times as it opens, and send a whole list for each move of its highlight.
"""

from itertools import zip_longest

from textual import events
from textual.screen import ModalScreen

from tutor.frontends.tui.terminal.terminal_app import TerminalApp


class PacedScreen(ModalScreen[None], inherit_bindings=False):
    """Textual lays it out and draws its widgets. Nothing reaches the terminal until the app first calls `paint`."""

    app: TerminalApp

    def __init__(self) -> None:
        super().__init__()
        self._rows_sent: list[str] = []
        self._is_stale = False
        self._has_painted = False

    def paint(self) -> None:
        """Send the rows that have changed. The app calls this when the link is ready for a frame."""
        self._has_painted = True
        if not self._is_stale or self.outer_size != self.app.size:  # a resize is still to be laid out
            return
        self._is_stale = False
        rows = [strip.simplify().render(self.app.console) for strip in self._compositor.render_strips()]
        pairs = enumerate(zip_longest(rows, self._rows_sent[: len(rows)]), 1)
        patch = "".join(f"\x1b[{number};1H{row}" for number, (row, sent) in pairs if row != sent)
        self._rows_sent = rows
        if patch:
            self.app.send_patch(patch)

    def note_resize(self) -> None:
        """Note that the terminal may have lost any cell, so that every row is sent again."""
        self._rows_sent = []
        self._is_stale = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # it is shown only once, and has just been styled

    def _compositor_refresh(self) -> None:
        """Take the place of Textual's painting."""
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()
        self._is_stale = True
        if self._has_painted:
            self.app.call_later(self._paint_in_turn)  # after the keys that are waiting

    def _paint_in_turn(self) -> None:
        if not self.is_active:
            return
        if self.app.frame_delay():
            self.app.redraw()
        else:
            self.paint()
