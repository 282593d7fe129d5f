"""A list of rows to pick from."""

from collections.abc import Sequence
from functools import cache

from textual.css.styles import RulesMap
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tutor.core.text import padded
from tutor.frontends.tui.overlays.scrolling import NOTHING_MATCHES, LinesAt, style_scroll_bar
from tutor.frontends.tui.surface import strip_of


class ListRow:
    """One entry of a RowList. Without a value it is a heading or a gap, and can't be picked."""

    def __init__(self, lines_at: LinesAt, value: str | None = None) -> None:
        self.lines_at = cache(lines_at)
        self.value = value


class _RowVisual(Visual):
    """A row for Textual to draw, between margins. Being styled lines already, it is never read as markup."""

    def __init__(self, row: ListRow, theme: str) -> None:
        self._row = row
        self._theme = theme

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        room = _inside_margins(width)
        return [strip_of(((" ", ""), *padded(line, room), (" ", "")), self._theme) for line in self._row.lines_at(room)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._row.lines_at(_inside_margins(width)))


def _inside_margins(width: int) -> int:
    return max(1, width - 2)


class RowList(OptionList, can_focus=False, inherit_bindings=False):
    """Rows, of which one is highlighted if any can be picked."""

    def __init__(self, theme: str) -> None:
        super().__init__()
        self._theme_name = theme
        self._rows: Sequence[ListRow] = ()

    @property
    def value(self) -> str | None:
        """The highlighted row's value."""
        return None if self.highlighted is None else self._rows[self.highlighted].value

    def on_mount(self) -> None:
        style_scroll_bar(self, self._theme_name)

    def on_resize(self) -> None:
        self.call_next(self.scroll_to_highlight)  # once OptionList has measured its rows again

    def show_rows(self, rows: Sequence[ListRow], value: str | None, top: int = 0) -> None:
        """Replace the rows, scroll to the line `top`, and highlight a value or, if no row has it, the first."""
        self._rows = rows or [ListRow(lambda _: [NOTHING_MATCHES])]
        self.set_options(Option(_RowVisual(row, self._theme_name), disabled=row.value is None) for row in self._rows)
        self.scroll_to(y=top, animate=False)
        pickable = self._pickable()
        self.highlighted = next(
            (index for index in pickable if rows[index].value == value), min(pickable, default=None)
        )

    def move(self, by: int) -> None:
        """Move the highlight over so many rows, stopping at either end."""
        if self.highlighted is None:
            return
        pickable = self._pickable()
        place = min(max(pickable.index(self.highlighted) + by, 0), len(pickable) - 1)
        self.scroll_to_row(max(0, pickable[place] - 1))  # which may be its heading
        self.highlighted = pickable[place]
        self.scroll_to_highlight()

    def scroll_to_row(self, index: int) -> None:
        """Bring a row's first line into view."""
        if index in (owners := self._owners()):
            self.scroll_to_region(Region(0, owners.index(index), 1, 1), animate=False, immediate=True)

    def centre_highlight(self) -> None:
        """Scroll so that there is as much to see after the highlighted row as before it."""
        if self.highlighted is not None:
            self.scroll_to(y=self._owners().index(self.highlighted) - (self.size.height - 1) // 2, animate=False)

    def highlight_at(self, x: int, y: int) -> bool:
        """Highlight the row at a place on the screen, and say whether there is one that can be picked."""
        index = self._row_at(y - self.region.y) if self.region.contains(x, y) else None
        if index not in self._pickable():
            return False
        self.highlighted = index
        return True

    def render_line(self, y: int) -> Strip:
        # A stylesheet can't reverse an OptionList's highlight, and nothing else shows on a terminal without colour.
        strip = super().render_line(y)
        if self.highlighted is not None and self._row_at(y) == self.highlighted:
            return strip_of(((strip.text, "accent selected"),), self._theme_name)
        return strip

    def _pickable(self) -> list[int]:
        return [index for index, row in enumerate(self._rows) if row.value is not None]

    def _owners(self) -> list[int]:
        """Give, for each line, the index of the row that it belongs to."""
        room = _inside_margins(self.scrollable_content_region.width)
        return [index for index, row in enumerate(self._rows) for _ in row.lines_at(room)]

    def _row_at(self, y: int) -> int | None:
        owners = self._owners()
        line = self.scroll_offset.y + y
        return owners[line] if line < len(owners) else None
