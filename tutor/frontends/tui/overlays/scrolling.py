"""Scrolling: its keys, its bar, and a view of text."""

from collections.abc import Callable
from typing import ClassVar

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBarRender
from textual.strip import Strip

from tutor.core.text import Line, padded
from tutor.frontends.tui.surface import strip_of, textual_colour
from tutor.render.screen.palette import style_of

LinesAt = Callable[[int], list[Line]]  # from a width

FURTHEST = 10**6
NOTHING_MATCHES: Line = (("Nothing matches.", "muted"),)


def distance_of(key: str, rows: int) -> int:
    """Give how far down a key moves in a view of so many rows; 0 if it is no key that moves."""
    page = max(1, rows - 1)
    return {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -FURTHEST, "end": FURTHEST}.get(key, 0)


class _BlankBar(ScrollBarRender):
    """A scroll bar of whole, blank cells: any terminal can show it, and it adds nothing to text that is copied."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]


def style_scroll_bar(view: ScrollView, theme: str) -> None:
    """Give a view's scroll bar its look, once the view is mounted."""
    view.vertical_scrollbar.renderer = _BlankBar  # type: ignore[misc]  # Textual documents this, for one bar
    look = style_of("muted", theme)
    for state in ("", "_hover", "_active"):
        setattr(view.styles, f"scrollbar_color{state}", textual_colour(look.color))
        setattr(view.styles, f"scrollbar_background{state}", textual_colour(look.bgcolor))


class TextScroller(ScrollView, can_focus=False, inherit_bindings=False):
    """Lines that are made afresh for each width."""

    def __init__(self, lines_at: LinesAt, theme: str, margin: int) -> None:
        super().__init__()
        self._lines_at = lines_at
        self._theme_name = theme
        self._margin = margin
        self._shown: list[Line] = []

    @property
    def text_width(self) -> int:
        return max(1, self.scrollable_content_region.width - 2 * self._margin)

    @property
    def lines_below(self) -> int:
        """How many lines are still to be scrolled into view."""
        return self.max_scroll_y - self.scroll_offset.y

    def on_mount(self) -> None:
        style_scroll_bar(self, self._theme_name)

    def on_resize(self) -> None:
        self.remake()

    def remake(self) -> None:
        """Make the lines again."""
        self._shown = self._lines_at(self.text_width)
        self.virtual_size = Size(self.text_width, len(self._shown))
        self.refresh()

    def move(self, by: int) -> None:
        """Scroll down so many lines."""
        self.scroll_to(y=self.scroll_offset.y + by, animate=False, force=True)

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y
        line = self._shown[index] if index < len(self._shown) else ()
        width = self.scrollable_content_region.width
        return strip_of(padded(((" " * self._margin, ""), *line), width), self._theme_name)
