"""The widgets that show the tutor's own styled lines."""

from collections.abc import Callable
from functools import cache

from rich.color import Color as RichColor
from rich.console import COLOR_SYSTEMS
from textual.color import Color
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tutor.core.text import Line, padded
from tutor.frontends.tui.terminal.patch import Patcher
from tutor.render.screen.palette import segments_of


class FrameView(Widget):
    """Shows a frame. Textual paints it whole at the start and after a resize; in between it is patched."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._frame_size = (0, 0)
        self._theme_name = ""

    def show(self, lines: list[Line], size: tuple[int, int], theme: str) -> str:
        """Take a new frame, and give the patch that the terminal needs: "" if Textual is to paint it whole."""
        old = self.lines
        self.lines = lines
        if size == self._frame_size and theme == self._theme_name:
            return _patcher(theme, self.app.console.color_system).patch(old, lines)
        self._frame_size = size
        self._theme_name = theme
        self.refresh()
        return ""

    def show_behind(self, lines: list[Line], theme: str) -> None:
        """Take a new frame that other widgets lie over, so that it is for Textual to paint."""
        if (lines, theme) != (self.lines, self._theme_name):
            self.lines = lines
            self._theme_name = theme
            self.refresh()

    def note_covered(self) -> None:
        """Note that the terminal shows something else, so that the next frame is painted whole."""
        self._frame_size = (0, 0)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Overridden to pass by Textual's cache of rows, which patches would leave stale.
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return strip_of(self.lines[y] if y < len(self.lines) else (), self._theme_name)


class StyledLines(Widget):
    """Shows lines that are made afresh for each width, with a margin of one column on each side."""

    def __init__(self, make_lines: Callable[[int], list[Line]], theme: str, id: str | None = None) -> None:
        super().__init__(id=id)
        self._make_lines = make_lines
        self._theme_name = theme

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines_at(width))

    def render_line(self, y: int) -> Strip:
        lines = self._lines_at(self.size.width)
        line = lines[y] if y < len(lines) else ()
        return strip_of(padded(((" ", ""), *line), self.size.width), self._theme_name)

    def _lines_at(self, width: int) -> list[Line]:
        return self._make_lines(max(1, width - 2))


def textual_colour(colour: RichColor | None) -> Color:
    """Give a colour of the palette to Textual, by its number, so that it reaches the terminal unchanged."""
    if colour is None or colour.is_default:
        return Color.parse("ansi_default")
    return Color(*colour.get_truecolor(), ansi=colour.number)


def strip_of(line: Line, theme: str) -> Strip:
    """Paint a line in a theme."""
    return Strip(segments_of(line, theme))


@cache
def _patcher(theme: str, colour_system: str | None) -> Patcher:
    return Patcher(theme, COLOR_SYSTEMS[colour_system or "standard"])
