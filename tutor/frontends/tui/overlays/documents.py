"""Pages of markdown: the notes, and the results of a practice or a test."""

from collections.abc import Sequence

from tutor.core.text import Line
from tutor.frontends.tui.overlays.page import READING_KEYS, TextPage
from tutor.progress.notes import notes_of
from tutor.render.screen.panes.footer import FooterItem, key_item
from tutor.render.screen.state import UiState
from tutor.study.commands import COMMANDS
from tutor.study.presenter.results import results

WIDEST = 100  # columns of text, beyond which lines are hard to follow

_AGAIN = COMMANDS["practice"].keys[0]


class DocumentPage(TextPage):
    def __init__(self, ui: UiState, heading: str, paragraphs: Sequence[str]) -> None:
        super().__init__(ui, heading)
        self._paragraphs = paragraphs

    def lines_at(self, width: int) -> list[Line]:
        prose = self.ui.writer.prose
        return [line for paragraph in self._paragraphs for line in [(), *prose(paragraph, min(width, WIDEST))]]


class NotesPage(DocumentPage):
    def __init__(self, ui: UiState) -> None:
        notes = notes_of(ui.study.course, ui.study.progress)
        super().__init__(ui, "Your notes", notes.paragraphs[1:])  # less their own title
        ui.notice = notes.fault_notice()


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
