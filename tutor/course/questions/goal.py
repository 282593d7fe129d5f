"""Turn the knobs until a condition holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import BEFORE, Expression, parse_condition
from tutor.core.knobs import Dial, Settings, read_pairs
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.panel_block import read_names
from tutor.course.questions.base import AnswerForm, Question, Remark, Verdict

RESAMPLES = 20  # how many new samples must not meet a goal


@dataclass(frozen=True, eq=False, kw_only=True)
class GoalQuestion(Question):
    kind = "goal"
    takes = AnswerForm.KNOBS
    label = "Goal"

    reach: Expression
    keep: tuple[str, ...]
    answer: Settings

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        if not block.values.get("solution"):
            block.fault("solution", "'solution' is missing", "add the settings that meet the goal: { degree = 5 }")
        return {
            "reach": panel.read_expression(block, "reach", parse_condition),
            "keep": read_names(block, "keep", "knob", panel.knobs),
            "answer": panel.read_settings(block, "solution"),
        }

    @property
    def judged_by(self) -> frozenset[str]:
        return self.reach.names

    def strayed(self, settings: Settings) -> Settings:
        own = self.panel.settings
        return {name: own[name] for name in self.keep if settings.get(name) != own[name]}

    def grade(self, typed: str, learner: str) -> Verdict:
        return self._grade_change(read_pairs([typed]))

    def grade_panel(self, settings: Settings, metrics: Mapping[str, float]) -> Verdict:
        given = self.panel.under(settings).spell(self.panel.changed(settings))
        if strayed := self.strayed(settings):
            return Verdict(False, given, f"This goal keeps {self.panel.spell(strayed)}.")
        if self._is_reached({**settings, **metrics}):
            return Verdict(True, given)
        return Verdict(False, given, "At those settings the goal is not met.")

    def solution(self, learner: str) -> str:
        return self._spell(self.answer)

    def shown_at(self, learner: str) -> Settings:
        return self.answer

    def changes(self) -> list[Settings]:
        return [self.answer]

    def faults(self) -> Iterator[TutorError]:
        if self._grade_change({}).right:
            raise self._fault("reach", "the goal is already met at the step's settings", "change one or the other")
        yield from self._solution_faults()
        for name in self.panel.knobs:
            shortcuts = (change for change in self._shortcuts(name) if self._is_shortcut(change))
            if shortcut := next(shortcuts, None):
                how = "drawing a new sample" if name == "seed" else self._spell(shortcut)
                yield self._fault("reach", f"the goal is met by a shortcut: {how}", f"add '{name}' to `keep`")

    def _solution_faults(self) -> Iterator[TutorError]:
        settings = self.settings_at(self.answer)
        if strayed := self.strayed(settings):
            yield self._fault("solution", f"the solution turns {', '.join(strayed)}, which is kept", "change `keep`")
        elif not self._grade_change(self.answer).right:
            values = self.panel.values(self.answer)
            absent = sorted(self.reach.names - values.keys())
            evidence = f"there is no {absent[0]} there" if absent else self.reach.evidence(values)
            yield self._fault("solution", f"the solution fails to meet the goal ({evidence})", "find one that does")
        panel = self.panel.under(settings)
        for name, value in self.answer.items():
            if name not in (*panel.shown, "seed"):
                yield self._fault("solution", f"the solution turns {name}, which is off screen", "add it to `knobs`")
            elif value != self.panel.settings.get(name) and not panel.knobs[name].reaches(value):
                cause = f"the stepping keys can't reach {panel.spell({name: value})}"
                yield self._fault("solution", cause, "use a value that they stop at")

    def _judge_saved(self, given: str) -> bool | None:
        return self._grade_change(read_pairs([given]) if given else {}).right

    def _praise(self, learner: str) -> Remark:
        return Remark("good", "**Goal reached.**")

    def _grade_change(self, change: Settings) -> Verdict:
        settings = self.settings_at(change)
        return self.grade_panel(settings, self.panel.values(self.panel.changed(settings)))

    def _is_reached(self, values: Mapping[str, Any]) -> bool:
        if any(name.startswith(BEFORE) for name in self.reach.names):
            before = {name: value for name, value in self.panel.values({}).items() if name.startswith(BEFORE)}
            values = {**before, **values}
        if not self.reach.names <= values.keys():  # another model has other knobs and metrics
            return False
        try:
            return self.reach.holds(values)
        except TutorError:  # as when a ratio divides by a risk of 0
            return False

    def _is_shortcut(self, change: Settings) -> bool:
        try:
            return bool(self._grade_change(change).right)
        except TutorError:  # a model that doesn't suit the step's world meets no goal
            return False

    def _shortcuts(self, name: str) -> list[Settings]:
        """List the changes to a knob that take no thought, unless the goal is about that knob or keeps it."""
        if name in self.keep or name in self.panel.changed(self.answer):
            return []
        if name == "seed":
            return [{name: self.panel.settings[name] + count} for count in range(1, RESAMPLES + 1)]
        if name not in self.panel.shown:
            return []
        knob = self.panel.knobs[name]
        stops = (knob.stops[0], knob.stops[-1]) if isinstance(knob, Dial) else knob.stops
        return [{name: stop} for stop in stops]
