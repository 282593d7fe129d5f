"""Explain in a sentence, then compare with a model answer."""

from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import AnswerForm, Question
from tutor.course.questions.replies import Remark, Verdict
from tutor.course.questions.variants import Variant

MAX_LENGTH = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenQuestion(Question):
    """A question that nobody marks. Its model answer is `explain`."""

    kind = "text"
    takes = AnswerForm.SENTENCE
    label = "Explain"
    graded = False
    needs_solving = False
    takes_letters = True

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        if not block.values.get("explain"):
            block.fault("explain", "the model answer is missing", 'add explain = "..."')
        return {}

    def grade(self, typed: str, variant: Variant) -> Verdict:
        if not typed.strip():
            raise TutorError("the answer is blank", "write a sentence")
        if len(typed) > MAX_LENGTH:
            raise TutorError(f"the answer is longer than {MAX_LENGTH:,} characters", "shorten it")
        return Verdict(None, typed.strip())

    def solution(self, variant: Variant) -> str:
        return self.explain

    def worded_solution(self, variant: Variant) -> str:
        return ""

    def closing_remarks(self, verdict: Verdict | None, variant: Variant) -> list[Remark]:
        return [Remark.headed("hint", "A model answer:", self.explain)]
