"""A question being asked, and the words that go with it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tutor.course.questions import Choice, Goal, Number, Predict, Question, Text, Verdict

Remark = tuple[str, str]  # a tone ("good", "bad", "hint", or "" to go on), and markdown

NOT_AVAILABLE = "Code can't be run on a shared account. This question doesn't count against you."


@dataclass
class Attempt:
    question: Question
    learner: str
    is_open: bool = True
    hints: int = 0  # how many are showing
    verdict: Verdict | None = None
    is_revealed: bool = False

    def prompt(self) -> str:
        question = self.question
        ask = question.fill(question.ask, self.learner)
        if isinstance(question, Choice) and question.several:
            return f"{ask} *(Pick all that apply.)*"
        return f"{ask} *({question.tolerance})*" if isinstance(question, Number) and question.tolerance.size else ask

    def options(self) -> list[str]:
        options = self.question.options if isinstance(self.question, Choice) else ()
        return [self.question.fill(option.text, self.learner) for option in options]

    def remarks(self) -> list[Remark]:
        """What the tutor has to say so far."""
        return [
            (tone, self.question.fill(text, self.learner, not self.is_open).strip())
            for tone, text in self._remarks()
            if text
        ]

    def _remarks(self) -> Iterator[Remark]:
        question, verdict = self.question, self.verdict
        if self.is_open:
            for number, hint in enumerate(question.hints[: self.hints], 1):
                yield "hint", f"**Hint {number} of {len(question.hints)}.** {hint}"
            if verdict:
                yield "bad", f"**Not quite.**{_gap(verdict.reply)}{verdict.reply}"
            return
        solution = question.worded_solution(self.learner)
        if isinstance(question, Text):
            yield "hint", f"**A model answer:** {question.explain}"
            return
        if isinstance(question, Predict) and not (verdict and verdict.right):
            if verdict:
                yield "hint", f"**You predicted:** {verdict.given.rstrip('.')}. {verdict.reply}"
            yield "hint", f"**What happens:** {solution}"
        elif self.is_revealed or not verdict:
            yield "hint", f"**Solution:**{_gap(solution)}{solution}"
        elif isinstance(question, Goal):
            yield "good", "**Goal reached.**"
        else:
            yield "good", f"**Right{'.**' if question.runs_code else ':** ' + solution}"
            yield "", verdict.reply
        yield "", question.explain


def _gap(markdown: str) -> str:
    return "\n\n" if markdown.startswith("```") else " "
