"""A list laid over the lesson: a page to read, or a menu to search and pick from."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tutor.core.text import Line, padded, restyled
from tutor.render.screen.entry import Entry
from tutor.render.screen.writer import LineWriter, last_scroll

WIDEST = 96
_MOVES = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
_PAGE_KEYS = {"k": "up", "j": "down", " ": "pagedown"}


@dataclass(frozen=True)
class SheetItem:
    lines: list[Line]
    value: str | None = None  # None if it can't be picked


@dataclass
class Sheet:
    title: str
    items: Callable[[str, int], list[SheetItem]]  # from the search text and the width
    pick: Callable[[str], None] | None = None
    search: Entry | None = field(default_factory=Entry)
    chosen: str | None = None
    extra_keys: dict[str, Callable[[str], None]] = field(default_factory=dict)  # each acts on the chosen value
    extra_help: tuple[tuple[str, str], ...] = ()
    scroll: int = 0

    def press(self, key: str) -> bool:
        """Handle a key. Gives False if the sheet should close."""
        key = key if self.search else _PAGE_KEYS.get(key, key)
        values = self._values() if self.pick else []
        if key in _MOVES and values:
            self.chosen = values[min(max(values.index(self.chosen or "") + _MOVES[key], 0), len(values) - 1)]
        elif key in _MOVES:
            self.scroll += _MOVES[key]
        elif key in self.extra_keys and values:
            self.extra_keys[key](self.chosen or "")
        elif key == "enter" and self.pick:
            if values:
                self.pick(self.chosen or "")
            return not values
        elif key in ("escape", "enter"):
            return False
        elif self.search is None:
            return len(key) > 1  # any character closes a page
        else:
            self.search.press(key)
            self.chosen = None
            self.scroll = 0
        return True

    def lines(self, writer: LineWriter, width: int, rows: int) -> list[Line]:
        """Draw the search line and the items, scrolled so that the chosen one is in view."""
        top: list[Line] = [writer.typing("search", self.search, width), ()] if self.search else [()]
        rows -= len(top)
        lines: list[Line] = []
        for item in self._items(width):
            if item.value is None:
                lines += item.lines
                continue
            is_chosen = item.value == self.chosen
            if is_chosen:  # keep it in view, with the heading above it
                self.scroll = min(max(self.scroll, len(lines) + len(item.lines) - rows + 1), len(lines) - 1)
            for line in item.lines:
                plain = (
                    tuple((text, "selected") for text, _ in padded(line, width)) if is_chosen else padded(line, width)
                )
                lines.append(restyled(plain, "@pick:" + item.value.encode().hex()))
        self.scroll = min(max(self.scroll, 0), last_scroll(len(lines), rows))
        return top + writer.window(lines or [(("Nothing matches.", "muted"),)], self.scroll, rows, width)

    def _items(self, width: int) -> list[SheetItem]:
        items = self.items(self.search.text.strip().casefold() if self.search else "", width)
        values = [item.value for item in items if item.value is not None]
        if self.chosen not in values:
            self.chosen = next(iter(values), None)
        return items

    def _values(self) -> list[str]:
        return [item.value for item in self._items(80) if item.value is not None]
