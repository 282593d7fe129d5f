"""What every kind of question has."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, ClassVar

from tutor.core.errors import TutorError
from tutor.core.expression import Expression
from tutor.core.knobs import Settings, read_pairs
from tutor.core.text import title_of
from tutor.core.view import View
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.placeholders import filled, placeholders_in, values_at
from tutor.course.questions.replies import Preview, Remark, Verdict
from tutor.course.questions.run import Run
from tutor.course.questions.variants import UNVARIED, Variant, Variants

LETTERS = "abcdefg"  # of the options; the next letter is a command


class AnswerForm(Enum):
    """The input that a question takes, which is all that a front end needs to know of its kind."""

    OPTIONS = auto()  # the letter of an option, or of several
    VALUE = auto()  # a short line: a number or a formula
    SENTENCE = auto()
    KNOBS = auto()  # the panel's settings
    CODE = auto()


@dataclass(frozen=True, eq=False)
class AnswerOption:
    text: str
    reply: str
    place: str
    right: bool = False
    holds: Expression | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Question:
    """A question of any kind. A method that takes a variant is about that one; `variant_for` gives a round's."""

    kind: ClassVar[str]
    takes: ClassVar[AnswerForm]
    label: ClassVar[str] = "Question"
    graded: ClassVar[bool] = True  # it carries a mark
    needs_solving: ClassVar[bool] = True  # it stays open until it is answered rightly, or revealed
    needs_commit: ClassVar[bool] = False  # its knobs are judged only when the learner says so
    is_prediction: ClassVar[bool] = False  # the panel itself shows the answer, once it makes the question's change
    is_derived: ClassVar[bool] = False  # once it is closed, it stays on screen as a line of a derivation
    takes_letters: ClassVar[bool] = False  # an answer may well begin with any letter

    id: str
    ask: str
    explain: str
    hints: tuple[str, ...]
    hide: frozenset[str]
    panel: Panel
    block: Block
    at: Settings = field(default_factory=dict)
    vary: Variants = UNVARIED
    run: Run = field(default_factory=Run)  # of commits; for all but a few it is a single answer
    options: tuple[AnswerOption, ...] = ()
    starter: str = ""  # what the learner's draft begins as

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        """Read the fields that are this kind's own."""
        raise NotImplementedError

    @property
    def step_id(self) -> str:
        return self.id.rpartition("/")[0]

    @property
    def own_id(self) -> str:
        """The last part of its id, as its block gives it."""
        return self.id.rpartition("/")[2]

    # Variants.

    @property
    def variants(self) -> tuple[Variant, ...]:
        """Every variant. A question that doesn't vary has one."""
        return self.vary.distinct

    def variant_for(self, learner: str, round: int = 0) -> Variant:
        """Give the variant of one of a learner's rounds."""
        return self.vary.in_round(round, drawn_by=f"{learner}/{self.id}")

    def spell_variant(self, variant: Variant) -> str:
        """Write a variant as it is saved and reported."""
        return self.panel.under(self.settings_at(self.asked_at(variant) or {})).spell(variant)

    def read_variant(self, spelling: str) -> Variant | None:
        """Find the variant that `spell_variant` wrote. None if the question no longer has it."""
        try:
            start = self.panel.settings if self.is_prediction else self.settings_at(self.at)
            variant = self.panel.accept(start, read_pairs([spelling]) if spelling else {})
        except TutorError:
            return None
        return variant if self._has_variant(variant) else None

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

    def preview(self, typed: str) -> Preview | None:
        """Say how an unsent answer is read, where that is not plain. Never raises."""
        return None

    def fill(
        self, text: str, variant: Variant, is_closed: bool = False, is_hidden: Callable[[str], bool] | None = None
    ) -> str:
        """Put knobs and metrics in for their `{names}`, as the panel has them while this is asked, or afterwards."""
        if "{" not in text:
            return text
        change = self.shown_at(variant) if is_closed else self.asked_at(variant)
        return filled(text, self.panel, change or {}, self.before(variant), is_hidden)

    # Marking.

    def grade(self, typed: str, variant: Variant) -> Verdict:
        """Judge an answer. Raises TutorError for what can't be read as one, which costs no attempt."""
        raise NotImplementedError

    def grade_panel(self, settings: Settings, metrics: Mapping[str, float], variant: Variant) -> Verdict:
        """Judge the state of the panel, for a question that takes knobs."""
        raise NotImplementedError

    def regrade(self, given: str, spelt_variant: str = "") -> bool | None:
        """Judge a saved answer (a `Verdict.given`) by the present key. Never raises, and runs no one's code.

        None where it can't be judged: for code and sentences, and where its option or variant no longer exists.
        """
        variant = self.read_variant(spelt_variant)
        try:
            return None if variant is None else self._judge_saved(given, variant)
        except TutorError:
            return None

    def read_saved(self, given: str, spelt_variant: str) -> tuple[str, str]:
        """Give a saved answer alone, and its variant as it was spelt."""
        return given, spelt_variant

    def picked_options(self, given: str) -> tuple[int, ...]:
        """List the places of the options in a saved answer. There are none if one has been reworded since."""
        return ()

    def slip_reply(self, given: str, variant: Variant) -> str:
        """Give the reply to the likely wrong value that a saved answer is, or "". Raises if it can't be read."""
        return ""

    def right_options(self, variant: Variant) -> list[int]:
        """List the places of the right options, from 0."""
        return []

    def solution(self, variant: Variant) -> str:
        """Give an answer that `grade` accepts."""
        raise NotImplementedError

    def worded_solution(self, variant: Variant) -> str:
        """Give the solution as markdown."""
        return self.solution(variant)

    def derivation_line(self, variant: Variant) -> str:
        """Give the markdown that stays on screen, which is "" unless the question `is_derived`."""
        return ""

    def closing_remarks(self, verdict: Verdict | None, variant: Variant) -> list[Remark]:
        """Give what is said once the question is closed. There is no verdict if it was revealed."""
        if verdict is None:
            outcome = [Remark.headed("hint", "Solution:", self.worded_solution(variant))]
        else:
            outcome = [self._praise(variant), Remark("", verdict.reply)]
        return [*outcome, Remark("", self.explain)]

    # The panel. A change is to the step's own settings.

    def asked_at(self, variant: Variant) -> Settings | None:
        """Give the change that the panel shows while this is asked. None leaves the knobs alone."""
        return {**self.at, **variant} if self.at or variant or self.judged_by else None

    def shown_at(self, variant: Variant) -> Settings | None:
        """Give the change that the panel shows once this is answered or revealed."""
        return self.asked_at(variant)

    def before(self, variant: Variant) -> Settings:
        """Give the change at which `before.NAME` is read."""
        return {}

    def settings_at(self, change: Settings) -> Settings:
        """Give the whole settings after a change."""
        return self.panel.apply(self.panel.settings, change)

    def shown_settings(self, variant: Variant) -> Settings:
        """Give the whole settings that the panel shows once this is answered or revealed."""
        return self.settings_at(self.shown_at(variant) or {})

    def values(self, variant: Variant) -> dict[str, Any]:
        """Run the panel at the settings that the question is about, and give what its expressions may read."""
        return values_at(self.panel, self.shown_at(variant) or {}, self.before(variant))

    @property
    def judged_by(self) -> frozenset[str]:
        """The knobs and metrics that decide the right answer, some of them as `before.NAME`."""
        return frozenset()

    @cached_property
    def givens(self) -> frozenset[str]:
        """The names that `ask` offers to work from: as `{name}`, or in backticks as they are typed or shown."""
        quoted = re.findall("`([^`]+)`", self.ask)
        metrics = self.panel.experiment.metrics
        shown = [name for name, metric in metrics.items() if title_of(name, metric.label) in quoted]
        return frozenset([*placeholders_in(self.ask), *quoted, *shown])

    @property
    def concealed(self) -> frozenset[str]:
        """What is hidden while this is open, apart from whatever reveals the same."""
        return self.hide

    @property
    def has_one_look(self) -> bool:
        """Whether answering unseals the test set, so that each answer needs a sample of its own."""
        return False

    def is_fair(self, variant: Variant) -> bool:
        """Say whether the question can be asked in a variant that its author didn't list."""
        return True

    def is_asked_at(self, settings: Settings, apart_from: str = "") -> bool:
        """Say whether the knobs that the question keeps, but for one, are as some variant has them."""
        return True

    def strayed(self, settings: Settings, variant: Variant) -> Settings:
        """Give the knobs that the question keeps fixed but are off, with the values that they need."""
        return {}

    def overlay(self, view: View, settings: Settings, typed: str) -> Iterator[View]:
        """Yield the view with a learner's answer drawn in, after any number of rough ones."""
        yield view

    # Checking.

    def require_suited(self, variant: Variant) -> None:
        """Raise unless a variant's model and world have each knob that the question sets. Nothing is run."""
        self.shown_settings(variant)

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

    def where(self, variant: Variant) -> str:
        """Give the words that name a variant after the cause of a fault."""
        return f" with {self.spell_variant(variant)}" if variant else ""

    def _has_variant(self, variant: Variant) -> bool:
        return variant in self.variants

    def _judge_saved(self, given: str, variant: Variant) -> bool | None:
        return None

    def _praise(self, variant: Variant) -> Remark:
        return Remark.headed("good", "Right:", self.worded_solution(variant))

    def _fault(self, key: str, cause: str, remedy: str) -> TutorError:
        return TutorError(cause, remedy, self.block.place(key))
