"""The terms of the course, which typing searches."""

from functools import lru_cache

from textual.app import ComposeResult

from tutor.core.text import Line
from tutor.frontends.tui.overlays.page import TextPage
from tutor.frontends.tui.overlays.reading_ahead import is_all_read, read_ahead, sound_lessons
from tutor.frontends.tui.overlays.scrolling import FURTHEST, NOTHING_MATCHES
from tutor.frontends.tui.overlays.search_box import SearchBox
from tutor.frontends.tui.surface import StyledLines
from tutor.render.screen.state import UiState
from tutor.study.search import Glossary

_glossary_of = lru_cache(maxsize=1)(Glossary)  # sorting it typesets every name


class GlossaryPage(TextPage):
    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, "Glossary")
        self._course = ui.study.course
        if not any(lesson.terms for lesson in sound_lessons(self._course)):
            _glossary_of(self._course)  # which refuses, and says why
        self.search = SearchBox(ui, "a term, or a word of its meaning")

    def compose_box(self) -> ComposeResult:
        yield self.search.labelled()
        yield StyledLines(lambda width: [self.rule(width)], self.ui.theme)
        yield self.scroller

    def lines_at(self, width: int) -> list[Line]:
        if not is_all_read(self._course):
            return [(("Reading the lessons...", "muted"),)]
        terms = _glossary_of(self._course).matching(self.search.text)
        entries = [self.ui.writer.prose(f"- **{term.name}**: {term.meaning}", width) for term in terms]
        return [line for entry in entries for line in entry] or [NOTHING_MATCHES]

    def begin(self) -> None:
        super().begin()
        read_ahead(self, self._course, then=self.scroller.remake)

    def press(self, key: str) -> None:
        if key == "enter":
            self.close()
        elif not self.scroll_by(key) and self.search.press(key):
            self._show_matches()

    def paste(self, text: str) -> None:
        if self.search.paste(text):
            self._show_matches()

    def scroll_by(self, key: str) -> bool:
        if not is_all_read(self._course):  # a key can't wait for its turn: it has to find the terms there
            self._course.lessons()
            self.scroller.remake()
        return super().scroll_by(key)

    def _show_matches(self) -> None:
        self.scroller.remake()
        self.scroller.move(-FURTHEST)
