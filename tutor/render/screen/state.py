"""What the screen remembers that the study doesn't: the page, focus and typing."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tutor.core.text import printable
from tutor.course.questions import AnswerForm, Question
from tutor.render.screen.entry import MAX_LENGTH, Entry
from tutor.render.screen.writer import LineWriter
from tutor.study import Attempt, Study
from tutor.study.commands import BY_KEY
from tutor.study.dragging import Drag
from tutor.study.playback import Playback
from tutor.study.point_mode import PointMode
from tutor.study.practice.session import PracticeSession
from tutor.study.presenter.knobs import knob_of

CodeRequest = Literal["edit", "edit outside", "run code"]
OverlayName = Literal["map", "glossary", "help", "numpy", "experiments", "choices", "notes", "results"]
Request = Literal["quit", "play"] | CodeRequest | OverlayName

FREE_TEXT = (AnswerForm.VALUE, AnswerForm.SENTENCE)

_PAGING = ("next-page", "previous-page")
_WHILE_ANSWERING = ("on", *_PAGING, "flip", "text", "skip-question", "hint", "glossary", "help")


@dataclass
class InputLine:
    """A line typed in the coach's row."""

    label: str
    accept: Callable[[str], None]
    entry: Entry = field(default_factory=Entry)


class _PaneContents(NamedTuple):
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
    offset: int = 0  # where the page begins in the study's present part, in letters
    is_rereading: bool = False  # the text is shown in place of the question that is up
    is_just_answered: bool = False  # the question that is up was closed while it was up
    question_page: int = 0
    follow: str = ""  # a mouse target, or "end", whose page of the question is shown until the learner turns it
    answer: Entry = field(default_factory=Entry)  # what has been typed or picked for the question that is up
    held_letters: str = ""  # just taken as a command, though they may turn out to begin an answer
    offer_reply: Entry = field(default_factory=Entry)  # yes or no, while a solution is on offer
    input_line: InputLine | None = None
    playback: Playback | None = None  # the latest, which may have stopped
    point_mode: PointMode | None = None
    drag: Drag | None = None  # in the picture
    message_rows: int = 1  # when the drag began; it keeps them, so that the picture keeps its size
    notice: str = ""  # takes the coach's row until the next key
    request: Request | None = None  # something that only the app can do
    last_practice: PracticeSession | None = None  # whose results are shown
    _answers: dict[str, Entry] = field(default_factory=dict)  # by question, so that rereading the text loses none
    _text: tuple[str, int] = ("", 0)  # the step and the part that `offset` is in
    _contents: _PaneContents = field(default_factory=_PaneContents)
    _asked_from: tuple[int, int] = (0, 0)  # the part and offset of the page that the question was put up over

    def __post_init__(self) -> None:
        self.catch_up()

    @property
    def attempt(self) -> Attempt | None:
        return self.study.quiz.attempt

    def is_command(self, key: str) -> bool:
        """Say whether a command's key is to be taken as that command, and not as part of an answer."""
        attempt = self.attempt
        if attempt is None or not self.study.quiz.is_answering:
            return True
        name = BY_KEY[key].name
        if name not in _WHILE_ANSWERING:
            return False
        if len(key) > 1:
            return True
        question = attempt.question
        if question.takes is AnswerForm.OPTIONS and name in _PAGING:
            return True
        if self.answer.text:  # once an answer is begun, every character belongs to it
            return False
        if name == "on":
            return True
        return not question.takes_letters and name not in _PAGING and key not in question.letters

    @property
    def question_part(self) -> int:
        """The part of the step that the question which is up was put up over."""
        return self._asked_from[0]

    def turn_to(self, part: int, offset: int) -> None:
        """Go to a place in the step's text."""
        self.study.part = part
        self.offset = offset
        self._text = (self.study.step.id, part)

    def return_to_question(self) -> None:
        """Stop rereading the text. A page of the question's own part stays above it, where there is room."""
        if self.is_rereading and self.study.part != self.question_part:
            self.turn_to(*self._asked_from)
        self.is_rereading = False

    def show_text(self) -> None:
        """Bring the text pane back, if the panel has been zoomed over it."""
        if self.zoom == "panel":
            self.zoom = ""

    def catch_up(self) -> None:
        """Follow the study to its present step and question, and take up its notices."""
        if self.point_mode and not self.drag and not self.point_mode.carry_on():
            self.point_mode = None
        self._follow_text()
        attempt = self.attempt
        contents = _PaneContents(attempt.question, attempt.is_open) if attempt else _PaneContents()
        if contents != self._contents:
            self.keep_draft()
            self._follow_question(contents)
        if self.knob not in (knob.name for knob in self.study.knobs):
            self.knob = "n"
        if ended := self.study.take_results():
            self.last_practice = ended
            self.request = "results"
        if notices := self.study.take_notices():
            self.notice = " ".join([self.notice, *notices]).strip()

    def keep_draft(self) -> None:
        """Save what has been typed as an answer but not sent."""
        question = self._contents.question
        if not question or not self._contents.is_open or question.takes not in FREE_TEXT:
            return
        attempt = self.attempt
        is_given_up = attempt and attempt.question is question and not attempt.is_open and self.answer.text
        if not is_given_up:
            self.study.progress.save_draft(question.id, self.answer.text)

    def _follow_text(self) -> None:
        """Start a new step or part at its first page."""
        step_id = self.study.step.id
        if (step_id, self.study.part) != self._text:
            if step_id == self._text[0]:
                self.show_text()
            else:
                self.knob = self.study.step.panel.selected or self.knob
            self.turn_to(self.study.part, 0)

    def _follow_question(self, contents: _PaneContents) -> None:
        """Show a question from its start, over the text that leads to it, and select its knob."""
        is_another = contents.question is not self._contents.question
        self._contents = contents
        self.is_just_answered = not is_another and not contents.is_open
        self.is_rereading = False
        self.question_page = 0
        self.follow = ""
        attempt = self.attempt
        if attempt is None:
            self.answer = Entry()
            return
        self.answer = self._entry_for(attempt.question)
        if not contents.is_open:
            del self._answers[attempt.question.id]  # what was typed is no answer to its next round
        self.show_text()
        part = self.study.step.part_of(attempt.question)
        if (part != self.study.part and not attempt.is_unasked) or self.study.practice:
            self.turn_to(part, sys.maxsize)
        self._asked_from = (self.study.part, self.offset)
        if is_another and not attempt.is_unasked:
            self.knob = knob_of(self.study, attempt) or self.knob

    def _entry_for(self, question: Question) -> Entry:
        if question.id not in self._answers:
            entry = self._answers[question.id] = Entry()
            if question.takes in FREE_TEXT:
                # A draft may be over the limit, if the question was once one in code.
                entry.insert(printable(self.study.quiz.draft(question))[:MAX_LENGTH])
        return self._answers[question.id]
