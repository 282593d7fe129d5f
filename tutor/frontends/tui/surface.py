"""The widget that shows a frame."""

from functools import cache

from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tutor.core.text import Line
from tutor.frontends.tui.terminal.pacing import QUESTION
from tutor.frontends.tui.terminal.patch import Patcher
from tutor.render.screen.palette import style_of


class _Sequences(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self.text = text

    def render_segments(self, console: Console) -> str:
        return self.text


class Surface(Widget):
    """Textual paints it whole at the start and after a resize. In between, only the cells that change are sent."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._look: tuple[tuple[int, int], str] = ((0, 0), "")

    def show(self, lines: list[Line], size: tuple[int, int], theme: str) -> bool:
        """True if a patch was sent, with a question for the terminal to answer."""
        old, old_look = self.lines, self._look
        self.lines, self._look = lines, (size, theme)
        if old_look != self._look:
            self.refresh()
            return False
        changes = _patcher(theme, self.app.console.color_system).patch(old, lines)
        if changes:
            self.app._display(self.screen, _Sequences(changes + QUESTION))  # type: ignore[arg-type]
        return bool(changes)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Overridden to pass by Textual's cache of rows, which patches would leave stale.
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else ()
        return Strip([Segment(text, style_of(style, self._look[1])) for text, style in line]).simplify()


@cache
def _patcher(theme: str, colour_system: str | None) -> Patcher:
    return Patcher(theme, COLOR_SYSTEMS[colour_system or "standard"])
