"""A question being asked, and the words that go with it."""

from collections.abc import Callable
from dataclasses import dataclass

from tutor.course.questions import LETTERS, AnswerForm, Question, Remark, Verdict


@dataclass
class Attempt:
    question: Question
    learner: str
    fill: Callable[[str, bool], str]  # fills in a text's placeholders, given whether the question is closed
    is_open: bool = True
    hints: int = 0  # how many are showing
    verdict: Verdict | None = None  # of the last answer; a question that was revealed has none
    is_offering_solution: bool = False  # the learner has been asked whether to show it

    @property
    def has_hint_left(self) -> bool:
        return self.hints < len(self.question.hints)

    def prompt(self) -> str:
        """Give the question as markdown, with how to answer it."""
        ask = self.fill(self.question.ask, False)
        instruction = self.question.instruction
        return f"{ask} *({instruction})*" if instruction else ask

    def options(self) -> dict[str, str]:
        """Give each option as markdown, by its letter."""
        return {LETTERS[index]: self.fill(option.text, False) for index, option in enumerate(self.question.options)}

    def written_answer(self) -> str:
        """Give the learner's own sentence, to be set beside the model answer, or "" for any other kind of answer."""
        return self.verdict.given if self.verdict and self.question.takes is AnswerForm.SENTENCE else ""

    def remarks(self) -> list[Remark]:
        """List what the tutor has to say so far."""
        remarks = self._open_remarks() if self.is_open else self.question.closing_remarks(self.verdict, self.learner)
        return [Remark(tone, self.fill(text, not self.is_open).strip()) for tone, text in remarks if text]

    def _open_remarks(self) -> list[Remark]:
        hints = self.question.hints
        remarks = [
            Remark("hint", f"**Hint {number} of {len(hints)}.** {hint}")
            for number, hint in enumerate(hints[: self.hints], 1)
        ]
        if self.verdict:
            remarks.append(Remark.headed("bad", "Not quite.", self.verdict.reply))
        return remarks
