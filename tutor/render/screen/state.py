"""What the screen remembers that the study doesn't: scrolling, focus, typing, what is laid over the lesson."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from tutor.render.screen.entry import Entry
from tutor.render.screen.sheet import Sheet
from tutor.render.screen.writer import LineWriter
from tutor.study import Attempt, Study

Request = Literal["quit", "edit", "edit outside", "run code"]


@dataclass
class Prompt:
    """A line typed in the coach's row."""

    label: str
    accept: Callable[[str], None]
    entry: Entry = field(default_factory=Entry)


@dataclass
class UiState:
    study: Study
    size: tuple[int, int]
    writer: LineWriter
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
    def attempt(self) -> Attempt | None:
        return self.study.quiz.attempt

    @property
    def answer(self) -> Entry:
        """What has been typed or picked so far."""
        return self.answers.setdefault(self.attempt.question.id if self.attempt else "", Entry())

    def catch_up(self) -> None:
        """Start at the top when the study has moved on, but go back to the same line of the text after a question."""
        attempt, step = self.attempt, self.study.step
        reading = (step.id, attempt and attempt.question, attempt and attempt.is_open)
        if reading != self._reading:
            if self._reading[:1] != (step.id,):
                self._text_scroll = 0
            elif self._reading[1] is None:
                self._text_scroll = self.scroll
            self._reading, self.scroll = reading, 0 if attempt else self._text_scroll
            if attempt and self.zoom == "panel":
                self.zoom = ""
        if self.knob not in (knob.name for knob in self.study.knobs):
            self.knob = "n"
        if warning := self.study.progress.take_warning():
            self.notice = warning
