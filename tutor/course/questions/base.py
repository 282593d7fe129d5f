"""What every kind of question has."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

from tutor.core.errors import TutorError, unknown
from tutor.core.expression import BEFORE, Expression
from tutor.core.knobs import Settings
from tutor.core.view import View
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.placeholders import filled, placeholders_in

LETTERS = "abcdefg"  # of the options; the next letter is a command


class AnswerForm(Enum):
    """The input that a question takes, which is all that a front end needs to know of its kind."""

    OPTIONS = auto()  # the letter of an option, or of several
    VALUE = auto()  # a short line, such as a number
    SENTENCE = auto()
    KNOBS = auto()  # the panel's settings
    CODE = auto()


@dataclass(frozen=True)
class Verdict:
    right: bool | None  # None where nobody checks
    given: str  # the answer as it is recorded
    reply: str = ""  # markdown


class Remark(NamedTuple):
    """Something that the tutor says about an answer."""

    tone: Literal["good", "bad", "hint", ""]  # "" carries on from the remark before
    markdown: str

    @classmethod
    def headed(cls, tone: Literal["good", "bad", "hint"], heading: str, markdown: str) -> "Remark":
        """Make a remark that opens with a few bold words."""
        gap = "\n\n" if markdown.startswith("```") else " "
        return cls(tone, f"**{heading}**{gap}{markdown}")


@dataclass(frozen=True, eq=False)
class AnswerOption:
    text: str
    reply: str
    place: str
    right: bool = False
    holds: Expression | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Question:
    """A question of any kind. Where a method takes `learner`, that name picks the learner's own variant."""

    kind: ClassVar[str]
    takes: ClassVar[AnswerForm]
    label: ClassVar[str] = "Question"
    graded: ClassVar[bool] = True

    id: str
    ask: str
    explain: str
    hints: tuple[str, ...]
    hide: frozenset[str]
    panel: Panel
    block: Block
    options: tuple[AnswerOption, ...] = ()
    starter: str = ""  # what the learner's draft begins as

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        """Read the fields that are this kind's own."""
        raise NotImplementedError

    # Asking.

    @property
    def runs_code(self) -> bool:
        return self.takes is AnswerForm.CODE

    @property
    def letters(self) -> str:
        """The letters of the options, in order."""
        return LETTERS[: len(self.options)]

    @property
    def several(self) -> bool:
        """Whether more than one option must be picked."""
        return sum(option.right for option in self.options) > 1

    @property
    def instruction(self) -> str:
        """A few words on how to answer, unless `ask` has them already."""
        return ""

    def fill(
        self, text: str, learner: str, is_closed: bool = False, is_hidden: Callable[[str], bool] | None = None
    ) -> str:
        """Put knobs and metrics in for their `{names}`, as the panel has them while this is asked, or afterwards."""
        change = self.shown_at(learner) if is_closed else self.asked_at(learner)
        return filled(text, self.panel, change or {}, is_hidden)

    # Marking.

    def grade(self, typed: str, learner: str) -> Verdict:
        """Judge an answer. Raises TutorError for what can't be read as one, which costs no attempt."""
        raise NotImplementedError

    def grade_panel(self, settings: Settings, metrics: Mapping[str, float]) -> Verdict:
        """Judge the state of the panel, for a question that takes knobs."""
        raise NotImplementedError

    def regrade(self, given: str, learner: str) -> bool | None:
        """Judge a saved answer (a `Verdict.given`) by the present key. Never raises, and runs no one's code.

        None where it can't be judged: for code and sentences, and where its option or variant no longer exists.
        """
        try:
            return self._judge_saved(given)
        except TutorError:
            return None

    def right_options(self) -> list[int]:
        """List the places of the right options, from 0."""
        return [index for index, option in enumerate(self.options) if option.right]

    def solution(self, learner: str) -> str:
        """Give an answer that `grade` accepts."""
        raise NotImplementedError

    def worded_solution(self, learner: str) -> str:
        """Give the solution as markdown."""
        return self.solution(learner)

    def closing_remarks(self, verdict: Verdict | None, learner: str) -> list[Remark]:
        """Give what is said once the question is closed. There is no verdict if it was revealed."""
        if verdict is None:
            outcome = [Remark.headed("hint", "Solution:", self.worded_solution(learner))]
        else:
            outcome = [self._praise(learner), Remark("", verdict.reply)]
        return [*outcome, Remark("", self.explain)]

    # The panel. A change is to the step's own settings.

    def asked_at(self, learner: str) -> Settings | None:
        """Give the change that the panel shows while this is asked. None leaves the knobs alone."""
        return None

    def shown_at(self, learner: str) -> Settings | None:
        """Give the change that the panel shows once this is answered or revealed."""
        return self.asked_at(learner)

    def changes(self) -> list[Settings]:
        """List the change that the question is about, in each of its variants."""
        return [{}]

    def settings_at(self, change: Settings) -> Settings:
        """Give the whole settings after a change."""
        return self.panel.apply(self.panel.settings, change)

    @property
    def judged_by(self) -> frozenset[str]:
        """The knobs and metrics that decide the right answer, some of them as `before.NAME`."""
        return frozenset()

    @cached_property
    def givens(self) -> frozenset[str]:
        """The names that `ask` offers to work from, as `{name}` or in backticks."""
        return frozenset([*placeholders_in(self.ask), *re.findall(r"`(\w+)`", self.ask)])

    @property
    def is_prediction(self) -> bool:
        """Whether the panel itself shows the answer, once it makes the question's change."""
        return False

    def strayed(self, settings: Settings) -> Settings:
        """Give the knobs that the question keeps fixed but are off, with the values that they need."""
        return {}

    def overlay(self, view: View, settings: Settings, typed: str) -> Iterator[View]:
        """Yield the view with a learner's answer drawn in, after any number of rough ones."""
        yield view

    # Checking.

    def faults(self) -> Iterator[TutorError]:
        """Yield what running the question shows to be wrong with it. It may also raise one."""
        return iter(())

    def prose(self) -> list[tuple[str, str]]:
        """List every piece of markdown that the question can show, each after its place."""
        return [*self.open_prose(), (self.block.place("explain"), self.explain)]

    def open_prose(self) -> list[tuple[str, str]]:
        """List the part of `prose` that can show while the question is open."""
        hints = [(self.block.place("hints"), hint) for hint in self.hints]
        options = [(option.place, option.text) for option in self.options]
        return [(self.block.place("ask"), self.ask), *hints, *options]

    def unknown_placeholders(self) -> Iterator[TutorError]:
        """Yield a fault for each placeholder that names no knob or metric."""
        known = dict.fromkeys([*self.panel.names, *self.panel.under(self.settings_at(self.changes()[0])).names])
        for place, text in self.prose():
            for name in placeholders_in(text):
                if name.removeprefix(BEFORE) not in known:
                    yield unknown("knob or metric", name, known, place)

    def _judge_saved(self, given: str) -> bool | None:
        return None

    def _praise(self, learner: str) -> Remark:
        return Remark.headed("good", "Right:", self.worded_solution(learner))

    def _spell(self, change: Settings) -> str:
        return self.panel.under(self.settings_at(change)).spell(change)

    def _fault(self, key: str, cause: str, remedy: str) -> TutorError:
        return TutorError(cause, remedy, self.block.place(key))
