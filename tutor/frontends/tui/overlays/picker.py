"""An overlay with a list to search and pick from."""

from textual.app import ComposeResult

from tutor.frontends.tui.overlays.overlay import Overlay
from tutor.frontends.tui.overlays.row_list import ListRow, RowList
from tutor.frontends.tui.overlays.scrolling import distance_of
from tutor.frontends.tui.overlays.search_box import SearchBox
from tutor.frontends.tui.surface import StyledLines
from tutor.render.screen.panes.footer import FooterItem, key_item
from tutor.render.screen.state import UiState

CHOOSE = FooterItem("↑ ↓", "choose")


class Picker(Overlay):
    """Typing searches, the arrows and page keys choose, and enter or a click picks."""

    def __init__(self, ui: UiState, heading: str, *, present: str | None, placeholder: str = "") -> None:
        """`present` is the value that is highlighted while nothing is searched for."""
        super().__init__(ui, heading)
        self.present = present
        self.search = SearchBox(ui, placeholder)
        self.row_list = RowList(ui.theme)

    def rows(self) -> list[ListRow]:
        """Make the rows that match the search."""
        raise NotImplementedError

    def pick(self, value: str) -> None:
        """Act on a row's value. The overlay then closes, unless this raises."""
        raise NotImplementedError

    def compose_box(self) -> ComposeResult:
        yield self.search.labelled()
        yield StyledLines(lambda width: [self.rule(width)], self.ui.theme)
        yield self.row_list

    def footer_items(self) -> list[FooterItem]:
        return [CHOOSE, key_item("enter", "go")]

    def begin(self) -> None:
        self.show_matches()

    def press(self, key: str) -> None:
        if distance := distance_of(key, self.row_list.size.height):
            self.row_list.move(distance)
        elif key == "enter":
            self.pick_highlighted()
        elif self.search.press(key):
            self.show_matches()

    def paste(self, text: str) -> None:
        if self.search.paste(text):
            self.show_matches()

    def click(self, x: int, y: int) -> None:
        if self.row_list.highlight_at(x, y):
            self.click_highlighted(x - self.row_list.region.x)

    def click_highlighted(self, column: int) -> None:
        """Handle a click on the row that it has just highlighted."""
        self.pick_highlighted()

    def pick_highlighted(self) -> None:
        """Pick the highlighted row, if there is one, and close."""
        if (value := self.row_list.value) is not None:
            self.pick(value)
            self.close()

    def show_matches(self) -> None:
        """Show the rows for a new search, with the best match highlighted."""
        self.row_list.show_rows(self.rows(), None if self.search.text else self.present)
        self.row_list.centre_highlight()

    def update_rows(self, value: str | None) -> None:
        """Make the rows again without scrolling, and highlight a value."""
        self.row_list.show_rows(self.rows(), value, top=self.row_list.scroll_offset.y)
