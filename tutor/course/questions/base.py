"""What every kind of question has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from tutor.core.errors import TutorError, unknown
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.view import View
from tutor.course.block import Block
from tutor.course.panel import Panel

# `{noise}`. Code and formulas have braces of their own, so they are matched first, with no name, and left alone.
_PLACEHOLDER = re.compile(
    r"(`+).*?\1|\$\$.*?\$\$|\$(?!\s)[^$]*(?<!\s)\$(?!\d)|\{(?P<name>(?:before\.)?[a-z]\w*)\}", re.DOTALL
)


@dataclass(frozen=True)
class Verdict:
    right: bool | None  # None where nobody checks
    given: str  # the answer as it is recorded
    reply: str = ""  # markdown


@dataclass(frozen=True, eq=False, kw_only=True)
class Question:
    """`learner` is a name, which picks a learner's own variant of a question."""

    kind: ClassVar[str]
    label: ClassVar[str] = "Question"
    graded: ClassVar[bool] = True
    reads_panel: ClassVar[bool] = False  # so another question's `hide` must not get in its way
    runs_code: ClassVar[bool] = False

    id: str
    ask: str
    explain: str
    hints: tuple[str, ...]
    hide: frozenset[str]
    panel: Panel
    block: Block
    starter: str = ""  # what the learner's draft begins as

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        """The fields of this kind."""
        raise NotImplementedError

    def grade(self, typed: str, learner: str) -> Verdict:
        """Raises TutorError for what can't be read as an answer, which costs no attempt."""
        raise NotImplementedError

    def regrade(self, given: str, learner: str) -> bool | None:
        """Judge a saved answer (a `Verdict.given`) by the present key. Never raises, and runs no one's code.

        None where it can't be judged: for code and sentences, and where its option or variant no longer exists.
        """
        try:
            return self._judge_saved(given)
        except TutorError:
            return None

    def _judge_saved(self, given: str) -> bool | None:
        return None

    def solution(self, learner: str) -> str:
        """An answer that `grade` accepts."""
        raise NotImplementedError

    def worded_solution(self, learner: str) -> str:
        """The solution as markdown."""
        return self.solution(learner)

    def asked_at(self, learner: str) -> Settings | None:
        """The change to the step's settings that the panel shows while this is asked; None leaves the knobs alone."""
        return None

    def shown_at(self, learner: str) -> Settings | None:
        """Likewise, once it is answered or revealed."""
        return self.asked_at(learner)

    def conceal(self, view: View, settings: Settings) -> View:
        """The view as it may be seen while this question is open."""
        return view.without(self.hide)

    def overlay(self, view: View, settings: Settings, typed: str) -> Iterator[View]:
        """The view with a learner's answer drawn in, after any number of rough ones."""
        yield view

    def faults(self) -> Iterator[TutorError]:
        """What running it shows to be wrong with it. It may also raise one."""
        return iter(())

    def prose(self) -> list[tuple[str, str]]:
        """Every piece of markdown that it can show, each with its place."""
        texts = [("ask", self.ask), ("explain", self.explain), *(("hints", hint) for hint in self.hints)]
        return [(self.block.place(key), text) for key, text in texts]

    def fill(self, text: str, learner: str, is_closed: bool = False) -> str:
        """Put knobs and metrics in for their `{names}`, as the panel has them while this is asked, or afterwards."""
        change = (self.shown_at(learner) if is_closed else self.asked_at(learner)) or {}

        def value(found: re.Match[str]) -> str:
            name = (found["name"] or "").removeprefix("before.")
            if name in self.panel.knobs:
                return self.panel.knobs[name].spell(change.get(found["name"], self.panel.settings[name]))
            return figure(self.panel.values(change)[found["name"]]) if name in self.panel.names else found[0]

        return _PLACEHOLDER.sub(value, text)

    def unknown_placeholders(self) -> Iterator[TutorError]:
        for place, text in self.prose():
            for found in _PLACEHOLDER.finditer(text):
                if found["name"] and found["name"].removeprefix("before.") not in self.panel.names:
                    yield unknown("knob or metric", found["name"], self.panel.names, place)

    def _fault(self, key: str, cause: str, remedy: str) -> TutorError:
        return TutorError(cause, remedy, self.block.place(key))
