"""Commit to what a knob will do, then watch it happen."""

from dataclasses import dataclass
from typing import Any

from tutor.core.expression import parse_condition
from tutor.core.knobs import Settings
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import AnswerOption
from tutor.course.questions.choice import ChoiceQuestion
from tutor.course.questions.replies import Remark, Verdict
from tutor.course.questions.variants import Variant, read_variants


@dataclass(frozen=True, eq=False, kw_only=True)
class PredictQuestion(ChoiceQuestion):
    """A variant is where the panel starts, and `at` is the change that is made from there."""

    kind = "predict"
    label = "Predict"
    graded = False
    needs_solving = False
    is_prediction = True

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        return {
            "options": cls._read_options(block, panel),
            "at": panel.read_settings(block, "at"),
            "vary": read_variants(block, panel, panel.settings, prefer_own=True),
        }

    @classmethod
    def _read_option(cls, table: Block, panel: Panel) -> AnswerOption:
        holds = panel.read_expression(table, "holds", parse_condition)
        return AnswerOption(table.text("text", required=True), table.text("reply"), table.place(), holds=holds)

    def closing_remarks(self, verdict: Verdict | None, variant: Variant) -> list[Remark]:
        if verdict and verdict.right:
            return super().closing_remarks(verdict, variant)
        remarks = [Remark.headed("hint", "What happens:", self.worded_solution(variant)), Remark("", self.explain)]
        if verdict:
            remarks.insert(0, Remark.headed("hint", "You predicted:", f"{verdict.given.rstrip('.')}. {verdict.reply}"))
        return remarks

    def asked_at(self, variant: Variant) -> Settings:
        return variant

    def shown_at(self, variant: Variant) -> Settings:
        return self.panel.changed(self.panel.apply(self.settings_at(variant), self.at))

    def before(self, variant: Variant) -> Settings:
        return variant
