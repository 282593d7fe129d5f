"""Pages of markdown: the notes, and the results of a practice or a test."""

from collections.abc import Iterator, Sequence
from functools import cache

from tutor.core.text import Line
from tutor.frontends.tui.overlays.page import READING_KEYS, TextPage
from tutor.frontends.tui.overlays.reading_ahead import in_spare_time
from tutor.progress.notes import growing_notes
from tutor.render.screen.panes.footer import FooterItem, key_item
from tutor.render.screen.state import UiState
from tutor.study.commands import COMMANDS
from tutor.study.presenter.results import results

WIDEST = 100  # columns of text, beyond which lines are hard to follow

_AGAIN = COMMANDS["practice"].keys[0]
_UNFINISHED = "*Working out the rest...*"


class DocumentPage(TextPage):
    def __init__(self, ui: UiState, heading: str, paragraphs: Sequence[str]) -> None:
        super().__init__(ui, heading)
        self._paragraphs = paragraphs
        self._typeset = cache(ui.writer.prose)  # there may be more than the typesetter keeps

    def lines_at(self, width: int) -> list[Line]:
        return [line for paragraph in self._paragraphs for line in self._lines_of(paragraph, width)]

    def _lines_of(self, paragraph: str, width: int) -> list[Line]:
        return [(), *self._typeset(paragraph, min(width, WIDEST))]


class NotesPage(DocumentPage):
    """It opens at once, and gains a lesson at a time between keys: a whole course's answers take seconds."""

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, "Your notes", [_UNFINISHED])

    def begin(self) -> None:
        super().begin()
        in_spare_time(self, self._fill_in())

    def _fill_in(self) -> Iterator[None]:
        shown: list[str] = []
        for notes in growing_notes(self.ui.study.course, self.ui.study.progress):
            if added := notes.paragraphs[1 + len(shown) :]:  # less their own title
                for paragraph in added:
                    self._lines_of(paragraph, self.scroller.text_width)
                    yield
                shown += added
                self._show([*shown, _UNFINISHED])
            yield
        self.ui.notice = notes.fault_notice()
        self._show(shown)
        self.update_bottom()

    def _show(self, paragraphs: list[str]) -> None:
        self._paragraphs = paragraphs
        self.scroller.remake()


class ResultsPage(DocumentPage):
    """It can't be opened again, so no stray key closes it."""

    def __init__(self, ui: UiState) -> None:
        assert ui.last_practice is not None  # it is what asked for this page
        self._session = ui.last_practice
        super().__init__(ui, f"Results of the {self._session.name}", results(ui.study, self._session))

    def footer_items(self) -> list[FooterItem]:
        return [*super().footer_items(), key_item(_AGAIN, f"another {self._session.name}")]

    def press(self, key: str) -> None:
        if key == _AGAIN:
            self.ui.study.start_practice(self._session.request)
            self.close()
        elif key == "q":
            self.close()
        else:
            self.scroll_by(READING_KEYS.get(key, key))
