"""The terms of the course, which typing searches."""

from collections.abc import Iterator
from functools import lru_cache

from textual.app import ComposeResult

from tutor.core.text import Line
from tutor.course.lesson import Term
from tutor.frontends.tui.overlays.page import TextPage
from tutor.frontends.tui.overlays.reading_ahead import in_spare_time, is_all_read, sound_lessons
from tutor.frontends.tui.overlays.scrolling import FURTHEST, NOTHING_MATCHES
from tutor.frontends.tui.overlays.search_box import SearchBox
from tutor.frontends.tui.surface import StyledLines
from tutor.render.screen.state import UiState
from tutor.study.search import Glossary

_glossary_of = lru_cache(maxsize=1)(Glossary)  # sorting it typesets every name


class GlossaryPage(TextPage):
    """It opens with as much as is quick to show. The rest follows in spare time, or at once for a key."""

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, "Glossary")
        self._course = ui.study.course
        if not any(lesson.terms for lesson in sound_lessons(self._course)):
            _glossary_of(self._course)  # which refuses, and says why
        self.search = SearchBox(ui, "a term, or a word of its meaning")
        self._is_whole = False

    def compose_box(self) -> ComposeResult:
        yield self.search.labelled()
        yield StyledLines(lambda width: [self.rule(width)], self.ui.theme)
        yield self.scroller

    def lines_at(self, width: int) -> list[Line]:
        if not self._is_whole and not is_all_read(self._course):
            return [(("Reading the lessons...", "muted"),)]
        lines: list[Line] = []
        for term in _glossary_of(self._course).matching(self.search.text):
            if not self._is_whole and len(lines) >= self.scroller.size.height:
                return lines[: self.scroller.size.height]
            lines += self._entry(term, width)
        return lines or [NOTHING_MATCHES]

    def begin(self) -> None:
        super().begin()
        in_spare_time(self, self._fill_in())

    def press(self, key: str) -> None:
        if key == "enter":
            self.close()
            return
        self._make_whole()
        if not self.scroll_by(key) and self.search.press(key):
            self._show_matches()

    def paste(self, text: str) -> None:
        self._make_whole()
        if self.search.paste(text):
            self._show_matches()

    def _entry(self, term: Term, width: int) -> list[Line]:
        return self.ui.writer.prose(f"- **{term.name}**: {term.meaning}", width)

    def _fill_in(self) -> Iterator[object]:
        yield from sound_lessons(self._course)
        self.scroller.remake()
        for term in _glossary_of(self._course).matching(""):
            yield self._entry(term, self.scroller.text_width)  # which the typesetter keeps
        self._make_whole()

    def _make_whole(self) -> None:
        if not self._is_whole:
            self._is_whole = True
            self.scroller.remake()

    def _show_matches(self) -> None:
        self.scroller.remake()
        self.scroller.move(-FURTHEST)
