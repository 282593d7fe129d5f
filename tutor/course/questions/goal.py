"""Turn the knobs until a condition holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import BEFORE, Expression, parse_condition
from tutor.core.knobs import Dial, Settings, read_pairs
from tutor.core.points_knob import POINTS, PointsKnob, changes_of, points_knob_in
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.panel_block import read_names
from tutor.course.questions.base import AnswerForm, Question
from tutor.course.questions.placeholders import values_at
from tutor.course.questions.replies import Remark, Verdict
from tutor.course.questions.variants import Variant

RESAMPLES = 20  # how many new samples must not meet a goal


@dataclass(frozen=True, eq=False, kw_only=True)
class GoalQuestion(Question):
    kind = "goal"
    takes = AnswerForm.KNOBS
    label = "Goal"
    graded = False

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

    def asked_at(self, variant: Variant) -> Settings | None:
        return None

    def shown_at(self, variant: Variant) -> Settings:
        return self._from_start(self._solving_change(variant), variant)

    def before(self, variant: Variant) -> Settings:
        return variant

    def strayed(self, settings: Settings, variant: Variant) -> Settings:
        start = self.settings_at(variant)
        kept = [name for name in self.kept(variant) if name in start]
        if points_knob_in(self.panel.knobs):
            # Edits could meet almost any goal, so only one whose solution has some allows them.
            keeps_points = POINTS in kept or POINTS not in self.answer
            kept = [name for name in kept if name != POINTS]
            if keeps_points and changes_of(settings) != changes_of(start):
                kept.append(POINTS)
        return {name: start[name] for name in kept if settings.get(name) != start[name]}

    def grade(self, typed: str, variant: Variant) -> Verdict:
        return self._grade_change(read_pairs([typed]), variant)

    def grade_panel(self, settings: Settings, metrics: Mapping[str, float], variant: Variant) -> Verdict:
        in_question = {name: settings[name] for name in self.answer if name in settings}
        given = self.panel.under(settings).spell(self.panel.changed(settings) or in_question)  # never blank
        if strayed := self.strayed(settings, variant):
            return Verdict(False, given, f"This {self._noun} keeps {self.panel.spell(strayed)}.")
        values = {**settings, **metrics}
        if self._holds(self.reach, values, variant):
            return Verdict(True, given)
        return Verdict(False, given, self._reply_to_miss(values, variant), at=self.panel.changed(settings))

    def solution(self, variant: Variant) -> str:
        return self._spell(self._solving_change(variant), variant)

    def is_met_by(self, change: Settings, variant: Variant) -> bool:
        """Say whether a change to a variant's settings meets `reach`."""
        try:
            return bool(self._grade_change(change, variant).right)
        except TutorError:  # a model that doesn't suit the step's world meets nothing
            return False

    def faults(self) -> Iterator[TutorError]:
        if self._grade_change({}, {}).right:
            raise self._fault("reach", "the goal is already met at the step's settings", "change one or the other")
        yield from self._solution_faults({})
        for name in self.panel.knobs:
            shortcuts = (change for change in self._shortcuts(name) if self.is_met_by(change, {}))
            if shortcut := next(shortcuts, None):
                how = "drawing a new sample" if name == "seed" else self._spell(shortcut, {})
                yield self._fault("reach", f"the goal is met by a shortcut: {how}", f"add '{name}' to `keep`")

    @property
    def _noun(self) -> str:
        return "goal"

    def kept(self, variant: Variant) -> tuple[str, ...]:
        """List the knobs that must stay where a variant has them."""
        return self.keep

    def _solving_change(self, variant: Variant) -> Settings:
        """Give the change to a variant's settings that is shown as its solution."""
        return self.answer

    def _reply_to_miss(self, values: Mapping[str, Any], variant: Variant) -> str:
        return "At those settings the goal is not met."

    def _solution_faults(self, variant: Variant) -> Iterator[TutorError]:
        answer = self._solving_change(variant)
        start = self.settings_at(variant)
        settings = self.panel.apply(start, answer)
        if strayed := self.strayed(settings, variant):
            yield self._fault("solution", f"the solution turns {', '.join(strayed)}, which is kept", "change `keep`")
        elif not self._grade_change(answer, variant).right:
            values = self.values(variant)
            absent = sorted(self.reach.names - values.keys())
            evidence = f"there is no {absent[0]} there" if absent else self.reach.evidence(values)
            cause = f"the solution fails to meet the {self._noun}{self.where(variant)} ({evidence})"
            yield self._fault("solution", cause, "find one that does")
        panel = self.panel.under(settings)
        for name, value in answer.items():
            if name not in (*panel.shown, "seed") and not isinstance(panel.knobs[name], PointsKnob):
                yield self._fault("solution", f"the solution turns {name}, which is off screen", "add it to `knobs`")
            elif value != start.get(name) and not panel.knobs[name].reaches(value):
                cause = f"the stepping keys can't reach {panel.spell({name: value})}"
                yield self._fault("solution", cause, "use a value that they stop at")

    def _judge_saved(self, given: str, variant: Variant) -> bool | None:
        return self._grade_settings(self.settings_at(read_pairs([given]) if given else {}), variant).right

    def _praise(self, variant: Variant) -> Remark:
        return Remark("good", "**Goal reached.**")

    def _from_start(self, change: Settings, variant: Variant) -> Settings:
        """Turn a change to a variant's settings into one to the step's."""
        settings = self.panel.apply(self.settings_at(variant), change)
        return {**self.panel.changed(settings), **{name: settings[name] for name in change}}

    def _spell(self, change: Settings, variant: Variant) -> str:
        return self.panel.under(self.panel.apply(self.settings_at(variant), change)).spell(change)

    def _grade_change(self, change: Settings, variant: Variant) -> Verdict:
        return self._grade_settings(self.panel.apply(self.settings_at(variant), change), variant)

    def _grade_settings(self, settings: Settings, variant: Variant) -> Verdict:
        return self.grade_panel(settings, self.panel.values(self.panel.changed(settings)), variant)

    def _holds(self, condition: Expression, values: Mapping[str, Any], variant: Variant) -> bool:
        if any(name.startswith(BEFORE) for name in condition.names):
            start = values_at(self.panel, variant, before=variant)
            values = {**values, **{name: value for name, value in start.items() if name.startswith(BEFORE)}}
        if not condition.names <= values.keys():  # another model has other knobs and metrics
            return False
        try:
            return condition.holds(values)
        except TutorError:  # as when a ratio divides by a risk of 0
            return False

    def _shortcuts(self, name: str) -> list[Settings]:
        """List the changes to a knob that take no thought, unless the goal is about that knob or keeps it."""
        if name in self.keep or name in self.panel.changed(self.answer):
            return []
        return self.held(name, {})

    def held(self, name: str, variant: Variant) -> list[Settings]:
        """List the changes that holding a knob's keys leads to: its ends, each of its choices, or new samples."""
        start = self.settings_at(variant)
        panel = self.panel.under(start)
        if name == "seed":
            return [{name: seed} for seed in panel.seeds_from(start[name] + 1, RESAMPLES)]
        if name not in panel.shown:
            return []
        knob = panel.knobs[name]
        stops = (knob.stops[0], knob.stops[-1]) if isinstance(knob, Dial) else knob.stops
        return [{name: stop} for stop in stops]
