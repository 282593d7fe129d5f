"""Explain in a sentence, then compare with a model answer."""

from dataclasses import dataclass
from typing import Any

from tutor.core.errors import TutorError
from tutor.course.block import Block
from tutor.course.panel import Panel
from tutor.course.questions.base import AnswerForm, Question, Remark, Verdict

MAX_LENGTH = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenQuestion(Question):
    """A question that nobody marks. Its model answer is `explain`."""

    kind = "text"
    takes = AnswerForm.SENTENCE
    label = "Explain"
    graded = False

    @classmethod
    def read(cls, block: Block, panel: Panel) -> dict[str, Any]:
        if not block.values.get("explain"):
            block.fault("explain", "the model answer is missing", 'add explain = "..."')
        return {}

    def grade(self, typed: str, learner: str) -> Verdict:
        if not typed.strip():
            raise TutorError("the answer is blank", "write a sentence")
        if len(typed) > MAX_LENGTH:
            raise TutorError(f"the answer is longer than {MAX_LENGTH:,} characters", "shorten it")
        return Verdict(None, typed.strip())

    def solution(self, learner: str) -> str:
        return self.explain

    def worded_solution(self, learner: str) -> str:
        return ""

    def closing_remarks(self, verdict: Verdict | None, learner: str) -> list[Remark]:
        return [Remark.headed("hint", "A model answer:", self.explain)]
