"""What the screen remembers that the study doesn't: scrolling, focus, typing, what is laid over the lesson."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from tutor.study import Card, Study
from tutor.ui.entry import Entry
from tutor.ui.pen import Pen
from tutor.ui.sheet import Sheet

Request = Literal["quit", "edit", "edit outside", "run code"]


@dataclass
class Prompt:
    """A line typed in the coach's row."""

    label: str
    accept: Callable[[str], None]
    entry: Entry = field(default_factory=Entry)


@dataclass
class Desk:
    study: Study
    size: tuple[int, int]
    pen: Pen
    theme: str = "terminal"
    zoom: Literal["", "panel", "text"] = ""
    knob: str = "n"  # the one that the arrow keys turn
    scroll: int = 0
    scroll_limit: int = 0  # these two are measured when a frame is composed
    page: int = 1
    follow: str = ""  # a mouse target to scroll into view, or "end"
    answers: dict[str, Entry] = field(default_factory=dict)  # by question, so that rereading the text loses none
    prompt: Prompt | None = None
    sheet: Sheet | None = None
    notice: str = ""  # takes the coach's row until the next key
    request: Request | None = None  # something that only the app can do
    _reading: tuple[object, ...] = ()
    _text_scroll: int = 0

    @property
    def card(self) -> Card | None:
        return self.study.quiz.card

    @property
    def answer(self) -> Entry:
        """What has been typed or picked so far."""
        return self.answers.setdefault(self.card.question.id if self.card else "", Entry())

    def catch_up(self) -> None:
        """Start at the top when the study has moved on, but go back to the same line of the text after a question."""
        card, step = self.card, self.study.step
        reading = (step.id, card and card.question, card and card.is_open)
        if reading != self._reading:
            if self._reading[:1] != (step.id,):
                self._text_scroll = 0
            elif self._reading[1] is None:
                self._text_scroll = self.scroll
            self._reading, self.scroll = reading, 0 if card else self._text_scroll
            if card and self.zoom == "panel":
                self.zoom = ""
        if self.knob not in (knob.name for knob in self.study.knobs):
            self.knob = "n"
        if warning := self.study.progress.take_warning():
            self.notice = warning
