"""A Textual app that runs on our driver, and can be sent patches."""

import sys
from typing import Any

from rich.console import Console, RenderableType
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

from tutor.frontends.tui.terminal.driver import TerminalDriver
from tutor.frontends.tui.terminal.pacing import QUESTION


class _RawUpdate(CompositorUpdate):
    """Escape sequences for Textual to write as they are."""

    def __init__(self, text: str) -> None:
        self.text = text

    def render_segments(self, console: Console) -> str:
        return self.text


class TerminalApp(App[None], inherit_bindings=False):
    """On Windows it keeps Textual's driver, and frames are not paced: the console there answers for the terminal."""

    _has_dropped_update = False

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        return TerminalDriver

    @property
    def exit_code(self) -> int:
        """What the process should exit with, once the app has run."""
        if self.return_code is None or self._exception:
            return 1
        return self.return_code

    def send_patch(self, patch: str) -> None:
        """Write changes to the screen, past Textual's compositor."""
        if isinstance(self._driver, TerminalDriver):
            patch += QUESTION
        self._display(self.screen, _RawUpdate(patch))  # type: ignore[arg-type]

    def frame_delay(self) -> float:
        """Give the longest that the next frame should wait for the link to catch up; 0 if it can go now."""
        if isinstance(self._driver, TerminalDriver):
            return self._driver.pacer.frame_delay()
        return 0.0

    def redraw(self) -> None:
        """Arrange for a frame once `frame_delay` allows. A subclass does so, and then calls `repaint_if_dropped`."""

    def repaint_if_dropped(self) -> None:
        """Paint the whole screen, if any update of it was dropped."""
        if self._has_dropped_update:
            self._has_dropped_update = False
            self.screen.refresh()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Pace what Textual paints of a modal screen as patches are paced, so that a held key can't flood the link."""
        if screen.is_modal and isinstance(renderable, CompositorUpdate) and isinstance(self._driver, TerminalDriver):
            if self.frame_delay():
                self._has_dropped_update = True
                self.redraw()
                return
            renderable = _RawUpdate(renderable.render_segments(self.console) + QUESTION)
        super()._display(screen, renderable)

    def _set_pointer_shape(self, shape: str) -> None:
        """Leave the mouse pointer alone: a terminal that doesn't know the sequence may print it."""
