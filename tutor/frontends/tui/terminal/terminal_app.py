"""A Textual app that runs on our driver, and can be sent patches."""

import sys

from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.driver import Driver

from tutor.frontends.tui.terminal.driver import TerminalDriver
from tutor.frontends.tui.terminal.held_terminal import HeldTerminal
from tutor.frontends.tui.terminal.pacing import QUESTION


class _RawUpdate(CompositorUpdate):
    """Escape sequences for Textual to write as they are."""

    def __init__(self, text: str) -> None:
        self.text = text

    def render_segments(self, console: Console) -> str:
        return self.text


class TerminalApp(App[None], inherit_bindings=False):
    """On Windows it keeps Textual's driver, and frames are not paced: the console there answers for the terminal."""

    held_terminal: HeldTerminal | None = None  # for the driver to take over, if it has been painted on already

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
        """Draw a frame, as soon as `frame_delay` allows."""
        raise NotImplementedError

    def _set_pointer_shape(self, shape: str) -> None:
        """Leave the mouse pointer alone: a terminal that doesn't know the sequence may print it."""
