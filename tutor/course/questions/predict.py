"""Commit to what a knob will do, then watch it happen."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.core.expression import parse_condition
from tutor.core.knobs import Settings
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import LETTERS, AnswerOption, Remark, Verdict
from tutor.course.questions.choice import ChoiceQuestion


@dataclass(frozen=True, eq=False, kw_only=True)
class PredictQuestion(ChoiceQuestion):
    kind = "predict"
    label = "Predict"
    graded = False

    at: Settings

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        return super().read(block, panel) | {"at": panel.read_settings(block, "at")}

    @classmethod
    def _read_option(cls, table: Block, panel: Panel) -> AnswerOption:
        holds = panel.read_expression(table, "holds", parse_condition)
        return AnswerOption(table.text("text", required=True), table.text("reply"), table.place(), holds=holds)

    @property
    def is_prediction(self) -> bool:
        return True

    @property
    def judged_by(self) -> frozenset[str]:
        return frozenset(name for option in self.options if option.holds for name in option.holds.names)

    def right_options(self) -> list[int]:
        values = self.panel.values(self.at)
        return [index for index, option in enumerate(self.options) if option.holds and option.holds.holds(values)]

    def closing_remarks(self, verdict: Verdict | None, learner: str) -> list[Remark]:
        if verdict and verdict.right:
            return super().closing_remarks(verdict, learner)
        remarks = [Remark.headed("hint", "What happens:", self.worded_solution(learner)), Remark("", self.explain)]
        if verdict:
            remarks.insert(0, Remark.headed("hint", "You predicted:", f"{verdict.given.rstrip('.')}. {verdict.reply}"))
        return remarks

    def asked_at(self, learner: str) -> Settings:
        return {}

    def shown_at(self, learner: str) -> Settings:
        return self.at

    def changes(self) -> list[Settings]:
        return [self.at]

    def faults(self) -> Iterator[TutorError]:
        true = self.right_options()
        if len(true) == 1:
            return
        which = f"options {', '.join(LETTERS[index] for index in true)} hold" if true else "no option holds"
        values = self.panel.values(self.at)
        metrics = sorted(self.judged_by.intersection(self.panel.under(self.settings_at(self.at)).experiment.metrics))
        evidence = ", ".join(f"{name} = {values[name]:.4g}" for name in metrics)
        yield self._fault("options", f"{which} ({evidence})", "a prediction needs exactly one true option")
