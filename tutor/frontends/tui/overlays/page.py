"""An overlay with text to read."""

from textual.app import ComposeResult

from tutor.core.text import Line, counted, spread, width_of
from tutor.frontends.tui.overlays.overlay import Overlay
from tutor.frontends.tui.overlays.scrolling import TextScroller, distance_of
from tutor.render.screen.panes.footer import FooterItem
from tutor.render.screen.state import UiState

READING_KEYS = {"j": "down", "k": "up", " ": "pagedown"}


class TextPage(Overlay):
    """The arrows, the page keys, j, k and space scroll. Enter, or any other character, closes it."""

    def __init__(self, ui: UiState, heading: str, margin: int = 1) -> None:
        super().__init__(ui, heading)
        self.scroller = TextScroller(self.lines_at, ui.theme, margin)

    def lines_at(self, width: int) -> list[Line]:
        """Draw the whole text."""
        raise NotImplementedError

    def compose_box(self) -> ComposeResult:
        yield self.scroller

    def footer_items(self) -> list[FooterItem]:
        return [FooterItem("↑ ↓", "scroll")]

    def footer_line(self, width: int) -> Line:
        """Draw the keys and, at the right, how much is still to read."""
        if not self.scroller.is_mounted or self.scroller.lines_below <= 0:
            return super().footer_line(width)
        more = (self.ui.writer.span(f"▾ {counted(self.scroller.lines_below, 'more line')}", "accent @key:pagedown"),)
        return spread(super().footer_line(width - width_of(more) - 2), more, width)

    def begin(self) -> None:
        self.scroller.remake()
        for name in ("scroll_y", "virtual_size"):  # these change with no key, by a resize or the scroll bar
            self.watch(self.scroller, name, self.update_bottom, init=False)

    def press(self, key: str) -> None:
        if not self.scroll_by(READING_KEYS.get(key, key)) and (key == "enter" or len(key) == 1):
            self.close()

    def scroll_by(self, key: str) -> bool:
        """Scroll, if this is a key that does so, and say whether it is."""
        distance = distance_of(key, self.scroller.size.height)
        self.scroller.move(distance)
        return distance != 0
