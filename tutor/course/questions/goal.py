"""Turn the knobs until a condition holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import BEFORE, Expression, parse_condition
from tutor.core.knobs import Dial, Settings, read_pairs
from tutor.core.numbers import figure
from tutor.course.block import Block
from tutor.course.panel import Panel, read_names
from tutor.course.questions.base import Question, Verdict

RESAMPLES = 20  # how many presses of `r` must not meet a goal


@dataclass(frozen=True, eq=False, kw_only=True)
class Goal(Question):
    kind = "goal"
    label = "Goal"
    reads_panel = True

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

    def strayed(self, settings: Settings) -> Settings:
        """The kept knobs that are off, with the values that they need."""
        return {
            name: self.panel.settings[name] for name in self.keep if settings.get(name) != self.panel.settings[name]
        }

    def is_met(self, settings: Settings, metrics: Mapping[str, float]) -> bool:
        if self.strayed(settings):
            return False
        before = self.panel.values({}) if any(name.startswith(BEFORE) for name in self.reach.names) else {}
        values = {**before, **settings, **metrics}
        if not self.reach.names <= values.keys():  # another model has other knobs and metrics
            return False
        try:
            return self.reach.holds(values)
        except TutorError:  # as when a ratio divides by a risk of 0
            return False

    def grade(self, typed: str, learner: str) -> Verdict:
        change = self.panel.changed(self.panel.apply(self.panel.settings, read_pairs([typed])))
        given = self.panel.spell(change)
        if self._is_met_by(change):
            return Verdict(True, given)
        if strayed := self.strayed({**self.panel.settings, **change}):
            return Verdict(False, given, f"This goal keeps {self.panel.spell(strayed)}.")
        values, metrics = self.panel.values(change), sorted(self.reach.names & {*self.panel.experiment.metrics})
        readings = "".join(f", {name} is {figure(values[name])}" for name in metrics if name not in self.hide)
        return Verdict(False, given, f"At those settings the goal is not met{readings}.")

    def _judge_saved(self, given: str) -> bool | None:
        settings = self.panel.apply(self.panel.settings, read_pairs([given]) if given else {})
        return self._is_met_by(self.panel.changed(settings))

    def solution(self, learner: str) -> str:
        return self.panel.spell(self.answer)

    def shown_at(self, learner: str) -> Settings:
        return self.answer

    def faults(self) -> Iterator[TutorError]:
        if self._is_met_by({}):
            raise self._fault("reach", "the goal is already met at the step's settings", "change one or the other")
        if strayed := self.strayed({**self.panel.settings, **self.answer}):
            yield self._fault("solution", f"the solution turns {', '.join(strayed)}, which is kept", "change `keep`")
        elif not self._is_met_by(self.answer):
            evidence = self.reach.evidence(self.panel.values(self.answer))
            yield self._fault("solution", f"the solution fails to meet the goal ({evidence})", "find one that does")
        for name, value in self.answer.items():
            if name not in (*self.panel.shown, "seed"):
                yield self._fault("solution", f"the solution turns {name}, which is off screen", "add it to `knobs`")
            elif value != self.panel.settings[name] and not self.panel.knobs[name].reaches(value):
                cause = f"the stepping keys can't reach {self.panel.spell({name: value})}"
                yield self._fault("solution", cause, "use a value that they stop at")
        for name in self.panel.knobs:
            if shortcut := next((change for change in self._shortcuts(name) if self._is_met_by(change)), None):
                how = "pressing r" if name == "seed" else self.panel.spell(shortcut)
                yield self._fault("reach", f"the goal is met by a shortcut: {how}", f"add '{name}' to `keep`")

    def _is_met_by(self, change: Settings) -> bool:
        return self.is_met({**self.panel.settings, **change}, self.panel.values(change))

    def _shortcuts(self, name: str) -> list[Settings]:
        knob = self.panel.knobs[name]
        if name in self.keep or name in self.panel.changed(self.answer):
            return []
        if name == "seed":
            return [{name: self.panel.settings[name] + presses} for presses in range(1, RESAMPLES + 1)]
        if name not in self.panel.shown:
            return []
        return [{name: end} for end in ((knob.stops[0], knob.stops[-1]) if isinstance(knob, Dial) else knob.stops)]
