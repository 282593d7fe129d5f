"""What the screen remembers that the study doesn't: scrolling, focus and typing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tutor.core.text import printable
from tutor.course.questions import AnswerForm, Question
from tutor.render.screen.entry import MAX_LENGTH, Entry
from tutor.render.screen.writer import LineWriter
from tutor.study import Attempt, Study

CodeRequest = Literal["edit", "edit outside", "run code"]
OverlayName = Literal["map", "glossary", "help", "numpy", "experiments", "choices"]
Request = Literal["quit"] | CodeRequest | OverlayName

FREE_TEXT = (AnswerForm.VALUE, AnswerForm.SENTENCE)


@dataclass
class InputLine:
    """A line typed in the coach's row."""

    label: str
    accept: Callable[[str], None]
    entry: Entry = field(default_factory=Entry)


class _PaneContents(NamedTuple):
    step_id: str = ""
    question: Question | None = None
    is_open: bool = False


@dataclass
class UiState:
    """Call `catch_up` after anything changes the study. Drawing only reads this."""

    study: Study
    size: tuple[int, int]
    writer: LineWriter
    theme: str = "terminal"
    zoom: Literal["", "panel", "text"] = ""
    knob: str = "n"  # the one that the arrow keys turn
    scroll: int = 0
    follow: str = ""  # a mouse target, or "end", that is kept in view until the learner scrolls
    answer: Entry = field(default_factory=Entry)  # what has been typed or picked for the question that is up
    held_letters: str = ""  # just taken as a command, though they may turn out to begin an answer
    offer_reply: Entry = field(default_factory=Entry)  # yes or no, while a solution is on offer
    input_line: InputLine | None = None
    notice: str = ""  # takes the coach's row until the next key
    request: Request | None = None  # something that only the app can do
    _answers: dict[str, Entry] = field(default_factory=dict)  # by question, so that rereading the text loses none
    _contents: _PaneContents = field(default_factory=_PaneContents)
    _text_scroll: int = 0

    def __post_init__(self) -> None:
        self.catch_up()

    @property
    def attempt(self) -> Attempt | None:
        return self.study.quiz.attempt

    @property
    def takes_letter_commands(self) -> bool:
        """Whether a letter may still be a command, which it never is once an answer is begun."""
        if self.attempt is None or not self.study.quiz.is_answering:
            return True
        return self.attempt.question.takes is not AnswerForm.SENTENCE and not self.answer.text

    def catch_up(self) -> None:
        """Follow the study to its present step and question, and take up its notices."""
        contents = _PaneContents(self.study.step.id)
        if attempt := self.attempt:
            contents = _PaneContents(self.study.step.id, attempt.question, attempt.is_open)
        if contents != self._contents:
            self.keep_draft()
            self._turn_to(contents)
        if self.knob not in (knob.name for knob in self.study.knobs):
            self.knob = "n"
        if notices := self.study.take_notices():
            self.notice = " ".join([self.notice, *notices]).strip()

    def keep_draft(self) -> None:
        """Save what has been typed as an answer but not sent."""
        question = self._contents.question
        if question and self._contents.is_open and question.takes in FREE_TEXT:
            self.study.progress.save_draft(question.id, self.answer.text)

    def _turn_to(self, contents: _PaneContents) -> None:
        """Start at the top, but go back to the same line of the text after a question."""
        if contents.step_id != self._contents.step_id:
            self._text_scroll = 0
        elif self._contents.question is None:
            self._text_scroll = self.scroll
        self._contents = contents
        self.scroll = 0 if contents.question else self._text_scroll
        self.follow = ""
        self.answer = self._entry_for(contents.question) if contents.question else Entry()
        if contents.question and self.zoom == "panel":
            self.zoom = ""

    def _entry_for(self, question: Question) -> Entry:
        if question.id not in self._answers:
            entry = self._answers[question.id] = Entry()
            if question.takes in FREE_TEXT:
                # A draft may be over the limit, if the question was once one in code.
                entry.insert(printable(self.study.quiz.draft(question))[:MAX_LENGTH])
        return self._answers[question.id]
